// The map editor. It gathers the tiles of a stroke and sends them; the server paints, checks and redraws.
(() => {
  const TAPPED = ["look", "enemy", "door", "chest", "gift", "mine"]; // with these, a drag scrolls the map
  const editor = document.getElementById("map-editor");
  const brush = document.getElementById("brush");
  const picksGoal = document.getElementById("picks-goal");
  const board = () => editor.querySelector(".board");
  const tool = () => brush.elements.tool.value;
  const picture = () => brush.querySelector("[name=tool]:checked + .swatch");
  const queue = []; // strokes that the server has not answered, oldest first
  let isSending = false;
  let drag = null;
  let dragged = false;

  function showOptions() {
    Picking.showParts(brush);
    if (picksGoal.closest("[hidden]")) picksGoal.checked = false;
    editor.toggleAttribute("data-drags", !TAPPED.includes(tool()));
  }

  // The names on the map change with each stroke, and the brush is never redrawn.
  function offerLeaders() {
    const { leader } = brush.elements;
    const chosen = leader.value;
    leader.replaceChildren(...document.getElementById("leaders").cloneNode(true).children);
    leader.value = chosen;
    if (leader.selectedIndex < 0) leader.selectedIndex = 0;
  }

  function svg(name, attributes) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const pair of Object.entries(attributes)) element.setAttribute(...pair);
    return element;
  }

  // Until the server's drawing comes, a stroke is shown in the picture of its tool.
  function showWetPaint() {
    editor.toggleAttribute("data-unsaved", queue.length > 0);
    editor.querySelector(".wet-paint")?.remove();
    const layer = svg("g", { class: "wet-paint" });
    for (const [number, { tiles, swatch }] of [...queue, ...(drag ? [drag] : [])].entries()) {
      const pattern = svg("pattern", { id: `wet-${number}`, width: 32, height: 32, patternUnits: "userSpaceOnUse" });
      pattern.append(...swatch.cloneNode(true).children);
      const d = tiles.map(({ row, column }) => `M${column * 32} ${row * 32}h32v32h-32z`).join("");
      layer.append(pattern, svg("path", { d, fill: `url(#wet-${number})` }));
    }
    if (!picksGoal.closest("[hidden]")) layer.append(...Picking.rings(board(), brush.elements.goal));
    editor.querySelector(".board-art").append(layer);
  }

  function sendNext() {
    if (isSending || !queue.length) return;
    const { form } = queue[0];
    form.elements.version.value = editor.querySelector("[data-version]").dataset.version;
    htmx.ajax("post", location.pathname, { source: form }).catch(() => {}); // requests.js shows a failure
  }

  // Each stroke waits in a form of its own, so that a failed one can be sent again just as it was.
  function send(values, tiles = []) {
    const form = document.createElement("form");
    const once = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    for (const [name, value] of Object.entries({ ...Object.fromEntries(new FormData(brush)), ...values, once, version: "" })) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    form.hidden = true;
    form.setAttribute("hx-swap", "none");
    form.addEventListener("htmx:beforeRequest", () => (isSending = true));
    form.addEventListener("htmx:afterRequest", ({ detail }) => {
      isSending = false;
      if (!detail.successful || queue[0]?.form !== form) return;
      queue.shift();
      // A refused edit is still an edit.
      const isDone = !editor.querySelector("[data-refused]") && brush.elements.replaces.value === form.elements.replaces.value;
      if (isDone) brush.elements.replaces.value = "";
      showWetPaint();
      setTimeout(() => (form.remove(), sendNext()));
    });
    editor.append(form);
    queue.push({ form, tiles, swatch: picture() });
    showWetPaint();
    sendNext();
  }

  const paint = (tiles) => send({ tiles: [...new Set(tiles.map(({ name }) => name))].join(" ") }, tiles);

  // A quick hand skips tiles between two events.
  function line(from, to) {
    const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.column - from.column));
    const part = (axis, step) => Math.round(from[axis] + ((to[axis] - from[axis]) * (step + 1)) / steps);
    return Array.from({ length: steps }, (_, step) => Board.tile(board(), part("row", step), part("column", step)));
  }

  function rectangle(from, to) {
    const span = (axis) => Array.from({ length: Math.abs(to[axis] - from[axis]) + 1 }, (_, step) => Math.min(from[axis], to[axis]) + step);
    const shown = board();
    return span("row").flatMap((row) => span("column").map((column) => Board.tile(shown, row, column)));
  }

  editor.addEventListener("pointerdown", (event) => {
    // A second finger means a scroll or a pinch.
    dragged = event.isPrimary && event.button === 0 && "drags" in editor.dataset && !!event.target.closest(".board-art");
    const start = dragged && Board.tileUnder(board(), event);
    drag = start ? { start, last: start, tiles: [start], swatch: picture() } : null;
    showWetPaint();
  });

  document.addEventListener("pointermove", (event) => {
    const at = drag && Board.tileUnder(board(), event);
    if (!at || at.name === drag.last.name) return;
    drag.tiles = brush.elements.rectangles.checked ? rectangle(drag.start, at) : [...drag.tiles, ...line(drag.last, at)];
    drag.last = at;
    Board.point(board(), at);
    showWetPaint();
  });

  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => {
      if (!drag) return;
      const { tiles } = drag;
      drag = null;
      if (type === "pointerup") paint(tiles);
      else showWetPaint();
    });
  }

  // A tap that began as a drag has been painted already.
  editor.addEventListener("keydown", () => (dragged = false));
  document.getElementById("picked").addEventListener("change", ({ target }) => {
    if (picksGoal.checked) Picking.toggle(brush.elements.goal, target.value);
    else if (!dragged && tool() !== "look") {
      brush.elements.replaces.value = "";
      send({ tiles: target.value });
    }
  });

  brush.addEventListener("input", ({ target }) => {
    if (target.name === "tool") brush.elements.replaces.value = "";
    showOptions();
    showWetPaint();
  });
  brush.addEventListener("submit", (event) => {
    event.preventDefault();
    picksGoal.checked = false;
    send({});
  });

  editor.addEventListener("click", ({ target }) => {
    if (target.dataset.mapStep) send({ step: target.dataset.mapStep });
    if (!target.dataset.brush) return;
    for (const [name, value] of Object.entries(JSON.parse(target.dataset.brush))) {
      brush.elements[name][typeof value === "boolean" ? "checked" : "value"] = value ?? "";
    }
    showOptions();
    showWetPaint();
    brush.querySelector(".brush-options > :not([hidden]) :is(input, select)").focus();
  });

  document.addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (!["z", "y"].includes(key) || event.target.matches("input[type=text], input:not([type])")) return;
    event.preventDefault();
    send({ step: key === "y" || event.shiftKey ? "redo" : "undo" });
  });

  addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
  addEventListener("pageshow", showOptions);
  document.addEventListener("htmx:afterSettle", offerLeaders);
  document.getElementById("terrain-layer")?.toggleAttribute("checked", true);
  offerLeaders();
})();
