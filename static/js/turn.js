// Writing an order. The sheet, the map and the form change together, so that Post sends the order that is shown.
// A tap that the server has foreseen (its "leads") shows at once. Any other holds Post back until it is answered.
(() => {
  const { board, scene } = Stage;
  const part = (id) => document.getElementById(id);
  const isLive = ({ detail }) => detail.target?.id === "live";
  let leads = {};
  let shown = null;
  let asked = null; // the draft and the taps on it that only the server can make sense of
  let turns = 0; // counts the changes, so that an answer to an earlier one is known
  let isPosting = false;
  let hadFocus = false;
  let known = null; // the version of the posted order that the writer means to replace

  // An update brings another tab's order quietly, and with it the right to replace that order.
  function askBeforeReplacing() {
    const version = part("replaces").value;
    known ??= version;
    const { dataset } = part("post") ?? { dataset: {} };
    if (!version || version === known) delete dataset.ask;
    else Object.assign(dataset, { ask: "Replace the order that was posted meanwhile?", askDetail: part("posted").textContent, askYes: "Replace it" });
  }

  function hold() {
    const isAhead = Boolean(asked) || !shown?.isConfirmed;
    if (part("post")) part("post").disabled = Boolean(asked) || Boolean(shown?.asks);
    part("live").classList.toggle("is-asking", Boolean(asked));
    for (const each of document.querySelectorAll("[data-of-order]")) each.inert = isAhead || isPosting;
    const taps = asked ? [Board.svg("path", { class: "mark-asked", d: Board.area(board(), asked.taps) })] : [];
    Board.layer(board(), "asked", taps, { over: true });
  }

  function show(turn, isConfirmed) {
    shown = turn && { ...turn, isConfirmed };
    hold();
    if (!turn) return;
    if (isConfirmed) askBeforeReplacing();
    else {
      part("so-far").innerHTML = turn.said;
      part("commands").innerHTML = turn.commands;
      part("commands").scrollLeft = 0;
      part("order").value = new URLSearchParams(turn.query).get("order");
      const [token, { row, column }] = [board().querySelector(`[data-unit="${scene().unit}"]`), Board.named(board(), turn.tile)];
      token.dataset.tile = turn.tile;
      token.setAttribute("transform", `translate(${column * Board.SIDE} ${row * Board.SIDE})`);
    }
    part("back").disabled = !turn.back;
    if (turns) history.replaceState(history.state, "", `?${turn.query}`);
    Overlay.mark(turn);
    document.dispatchEvent(new CustomEvent("turn:shown", { detail: { query: turn.query, tile: turn.tile, isConfirmed } }));
  }

  function change(query, taps = []) {
    if (isPosting) return;
    turns += 1;
    hadFocus = Boolean(document.activeElement.closest("#commands, #so-far, [data-of-order]"));
    const lead = !taps.length && leads[query];
    asked = lead ? null : { query, taps };
    if (lead) show(lead, false);
    else hold();
    refocus();
    htmx.ajax("get", location.pathname, { source: part("wire"), target: "#live", swap: "morph" }).catch(() => {});
  }

  // The button that was pressed is gone or means something else, so the keyboard goes on from the order.
  const refocus = () => hadFocus && part("so-far")?.focus({ preventScroll: true });

  // A lead lists the taps that it answers in its own way, and names the one that it is otherwise like.
  const after = (lead, name) => lead && (name in lead.taps ? lead.taps[name] : after(leads[lead.like], name));

  document.addEventListener("board:pick", ({ detail: { tile: { name } } }) => {
    if (!shown) return;
    const next = !asked && after(leads[shown.query], name);
    if (next) change(next);
    else change((asked ?? shown).query, [...(asked?.taps ?? []), name]);
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest("#back") && shown?.back) change(asked ? shown.query : shown.back);
    const link = event.target.closest('#live a[href^="?"]');
    if (!link || !shown || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (asked) return; // it belongs to an order that is about to go
    if (link.closest("[data-of-order]:not(#peril)")) scrollTo({ top: 0 });
    change(link.getAttribute("href").slice(1));
    if (asked) link.dataset.busy = "";
  });

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("#live form[data-answers]")) return;
    event.preventDefault();
    change(`${shown.query}&${new URLSearchParams(new FormData(event.target))}`);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Backspace" && event.target.matches(".board-frame")) part("back")?.click();
  });

  // Whoever asks for the live part, and however late, asks about the order as it is now.
  document.addEventListener("htmx:configRequest", (event) => {
    if (!isLive(event) || !shown) return;
    const { detail } = event;
    const query = new URLSearchParams((asked ?? shown).query);
    for (const name of asked?.taps ?? []) query.append("tap", name);
    if (shown.isConfirmed && !asked && detail.elt.matches("[data-poll]")) query.set("pulse", detail.elt.dataset.poll);
    Object.assign(detail, { path: `${location.pathname}?${query}`, turns });
  });

  const isCurrent = ({ detail }) => (detail.requestConfig.turns ?? turns) === turns;
  let isAnswered = false;
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (!isLive(event)) return;
    if (isPosting || !isCurrent(event)) event.detail.shouldSwap = false;
    isAnswered = event.detail.shouldSwap;
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "main" && !(isAnswered && target.id === "live")) return;
    [isAnswered, asked] = [false, null];
    show(scene().turn, true);
    refocus();
    hadFocus = false;
  });

  // A tap that got no answer is forgotten, and the order stays as it is shown.
  for (const type of ["sendError", "responseError", "timeout"]) {
    document.addEventListener(`htmx:${type}`, (event) => {
      if (!isLive(event) || !isCurrent(event)) return;
      // A foreseen tap is shown already, and the next poll brings the rest.
      if (!asked && event.target.id === "wire" && type !== "responseError") event.stopImmediatePropagation();
      asked = null;
      for (const link of document.querySelectorAll("#live a[data-busy]")) delete link.dataset.busy;
      hold();
    }, { capture: true });
  }

  // While an order is on its way, even over a dead line, it is the one that stays on show.
  document.addEventListener("outbox:change", ({ detail: { taps } }) => {
    isPosting = taps.some((tap) => tap.path === part("post-order")?.getAttribute("action"));
    if (!shown) return;
    if (isPosting) known = part("replaces").value;
    askBeforeReplacing();
    hold();
  });

  show(scene().turn, true);
  Stage.follow(() => scene().leads ?? null, (fresh) => {
    leads = fresh ?? {};
    document.documentElement.toggleAttribute("data-foreseen", Boolean(fresh));
  });
})();
