// Turns a tap or a key on a board into a tile's name, and draws over a board. What may be done with a tile is for the server to say.
window.Board = (() => {
  const SIDE = 32;
  const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const ROUNDS = { n: 1, p: -1 };
  const LIT_FOR = 4000;
  // Both by the board's id, so that they outlive a redrawing.
  const cursors = new Map();
  const layers = new Map();
  const labels = (board, which) => [...board.querySelector(`.board-${which}`).children].map((label) => label.textContent);
  const clamp = (index, { length }) => Math.min(Math.max(index, 0), length - 1);

  function svg(tag, attributes = {}, ...children) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
  }

  function tile(board, row, column) {
    const [rows, columns] = [labels(board, "rows"), labels(board, "columns")];
    [row, column] = [clamp(row, rows), clamp(column, columns)];
    return { row, column, name: `${rows[row]}-${columns[column]}` };
  }

  function allNamed(board, names) {
    const [rows, columns] = [labels(board, "rows"), labels(board, "columns")];
    return [...names]
      .map((name) => ({ row: rows.indexOf(name.split("-")[0]), column: columns.indexOf(name.split("-")[1]), name }))
      .filter(({ row, column }) => row >= 0 && column >= 0);
  }
  const named = (board, name) => allNamed(board, [name])[0];

  function tileUnder(board, { clientX, clientY }) {
    const { left, top, width } = board.querySelector(".board-art").getBoundingClientRect();
    const side = width / labels(board, "columns").length;
    return tile(board, Math.floor((clientY - top) / side), Math.floor((clientX - left) / side));
  }

  // These three give the `d` of a path.
  const area = (board, names) => allNamed(board, names).map(({ row, column }) => `M${column * SIDE} ${row * SIDE}h${SIDE}v${SIDE}h-${SIDE}z`).join("");
  const line = (board, names) => allNamed(board, names).map(({ row, column }, step) => `${step ? "L" : "M"}${(column + 0.5) * SIDE} ${(row + 0.5) * SIDE}`).join("");
  function outline(board, names) {
    const tiles = allNamed(board, names);
    const inside = new Set(tiles.map(({ row, column }) => `${row} ${column}`));
    const edges = ({ row, column }) => Object.values(STEPS)
      .filter(([down, across]) => !inside.has(`${row + down} ${column + across}`))
      .map(([down, across]) => `M${(column + (across > 0)) * SIDE} ${(row + (down > 0)) * SIDE}${down ? "h" : "v"}${SIDE}`);
    return tiles.flatMap(edges).join("");
  }

  function lay(board) {
    const art = board.querySelector(".board-art");
    const cursor = art.querySelector(".board-cursor");
    const tokens = [...art.children].find((child) => child.querySelector("[data-tile]")) ?? cursor;
    for (const { group, over } of layers.get(board.id)?.values() ?? []) art.insertBefore(group, over ? null : tokens);
  }

  // A group of one's own, under the tokens or over them and the cursor. Layers lie in the order in which they were first drawn.
  function layer(board, name, nodes, { over = false } = {}) {
    const own = layers.get(board.id) ?? layers.set(board.id, new Map()).get(board.id);
    if (!own.has(name)) own.set(name, { group: svg("g", { id: `${board.id}-${name}`, class: "board-layer" }), over });
    const { group } = own.get(name);
    group.replaceChildren(...nodes);
    if (!group.isConnected) lay(board);
  }

  let dimming = null;
  function light(board, names) {
    const [first] = allNamed(board, names);
    if (!first) return;
    layer(board, "light", [svg("path", { class: "board-lit", d: outline(board, names) })], { over: true });
    point(board, first);
    Camera.show(board, first, { centre: true, smooth: true, page: true });
    clearTimeout(dimming);
    dimming = setTimeout(() => layer(board, "light", []), LIT_FOR);
  }

  function point(board, at) {
    cursors.set(board.id, at);
    const cursor = board.querySelector(".board-cursor");
    cursor.setAttribute("width", SIDE);
    cursor.setAttribute("x", at.column * SIDE);
    cursor.setAttribute("y", at.row * SIDE);
    const terrain = JSON.parse(board.dataset.terrainNames)[board.dataset.terrain.split(" ")[at.row][at.column]];
    const units = [...board.querySelectorAll(`[data-tile="${at.name}"] > title`)].map((title) => title.textContent);
    const words = [`${at.name}: ${terrain}`, ...units];
    board.dispatchEvent(new CustomEvent("board:point", { bubbles: true, detail: { tile: at, words } }));
    const readout = board.querySelector(".board-readout");
    if (readout.textContent !== words.join(". ")) readout.textContent = words.join(". ");
  }

  function repoint(board) {
    const at = cursors.get(board.id);
    if (at) point(board, tile(board, at.row, at.column));
  }

  function pick(board, at) {
    point(board, at);
    board.dispatchEvent(new CustomEvent("board:pick", { bubbles: true, detail: { tile: at } }));
    const input = document.getElementById(board.dataset.pick);
    if (!input) return;
    input.value = at.name;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }

  function nextUnit(board, { row, column }, way) {
    const tiles = allNamed(board, [...board.querySelectorAll("[data-tile]")].map((token) => token.dataset.tile));
    tiles.sort((one, other) => way * (one.row - other.row || one.column - other.column));
    return tiles.find((each) => way * (each.row - row || each.column - column) > 0) ?? tiles[0];
  }

  document.addEventListener("click", (event) => {
    const board = event.target.closest(".board");
    if (event.target.closest(".board-art") && board) pick(board, tileUnder(board, event));
    const lit = event.target.closest("[data-light]");
    if (!lit || !document.querySelector(".board")) return;
    event.preventDefault();
    light(document.querySelector(".board"), lit.dataset.light.split(" "));
  });

  document.addEventListener("keydown", (event) => {
    if (!event.target.matches(".board-frame") || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.shiftKey && event.key in STEPS) return; // the camera's
    const board = event.target.closest(".board");
    const { row, column } = cursors.get(board.id) ?? { row: 0, column: 0 };
    const [step, way] = [STEPS[event.key], ROUNDS[event.key.toLowerCase()]];
    const next = step ? tile(board, row + step[0], column + step[1]) : way && nextUnit(board, { row, column }, way);
    if (next) {
      point(board, next);
      Camera.show(board, next);
    } else if (event.key === "Enter" || event.key === " ") pick(board, tile(board, row, column));
    else return;
    event.preventDefault();
  });

  const boards = () => document.querySelectorAll(".board");
  document.addEventListener("htmx:afterSwap", () => boards().forEach(lay));
  document.addEventListener("htmx:afterSettle", () => boards().forEach(repoint));

  return { SIDE, svg, tile, named, tileUnder, area, line, outline, layer, light, point, repoint };
})();
