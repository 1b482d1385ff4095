// Turns a tap or a key on a board into a tile's name. What may be done with the tile is for the server to say.
window.Board = (() => {
  const SIDE = 32;
  const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const cursors = new Map(); // by the board's id, so that a cursor outlives a redrawing
  const labels = (board, which) => board.querySelector(`.board-${which}`).children;
  const clamp = (index, { length }) => Math.min(Math.max(index, 0), length - 1);

  function tile(board, row, column) {
    const [rows, columns] = [labels(board, "rows"), labels(board, "columns")];
    [row, column] = [clamp(row, rows), clamp(column, columns)];
    return { row, column, name: `${rows[row].textContent}-${columns[column].textContent}` };
  }

  function tileUnder(board, { clientX, clientY }) {
    const { left, top, width } = board.querySelector(".board-art").getBoundingClientRect();
    const side = width / labels(board, "columns").length;
    return tile(board, Math.floor((clientY - top) / side), Math.floor((clientX - left) / side));
  }

  function point(board, at) {
    cursors.set(board.id, at);
    const cursor = board.querySelector(".board-cursor");
    cursor.setAttribute("width", SIDE);
    cursor.setAttribute("x", at.column * SIDE);
    cursor.setAttribute("y", at.row * SIDE);
    const terrain = JSON.parse(board.dataset.terrainNames)[board.dataset.terrain.split(" ")[at.row][at.column]];
    const units = [...board.querySelectorAll(`[data-tile="${at.name}"] > title`)].map((title) => title.textContent);
    board.querySelector(".board-readout").textContent = [`${at.name}: ${terrain}`, ...units].join(". ");
  }

  function pick(board, at) {
    point(board, at);
    const input = document.getElementById(board.dataset.pick);
    if (!input) return;
    input.value = at.name;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }

  function centre(board, selector) {
    const frame = board.querySelector(".board-frame");
    const [inner, outer] = [board.querySelector(selector), frame].map((each) => each?.getBoundingClientRect());
    if (!inner) return;
    frame.scrollLeft += inner.x + inner.width / 2 - outer.x - outer.width / 2;
    frame.scrollTop += inner.y + inner.height / 2 - outer.y - outer.height / 2;
  }

  document.addEventListener("click", (event) => {
    const board = event.target.closest(".board");
    if (event.target.closest(".board-art") && board) pick(board, tileUnder(board, event));
    if (event.target.closest("[data-board-zoom]")) document.documentElement.toggleAttribute("data-whole-map");
  });

  document.addEventListener("keydown", (event) => {
    if (!event.target.matches(".board-frame") || event.altKey || event.ctrlKey || event.metaKey) return;
    const board = event.target.closest(".board");
    const { row, column } = cursors.get(board.id) ?? { row: 0, column: 0 };
    if (event.key in STEPS) {
      point(board, tile(board, row + STEPS[event.key][0], column + STEPS[event.key][1]));
      centre(board, ".board-cursor");
    } else if (event.key === "Enter" || event.key === " ") pick(board, tile(board, row, column));
    else return;
    event.preventDefault();
  });

  const boards = () => document.querySelectorAll(".board");
  document.addEventListener("htmx:afterSettle", () => {
    for (const board of boards()) {
      const at = cursors.get(board.id);
      if (at) point(board, tile(board, at.row, at.column));
    }
  });
  for (const board of boards()) centre(board, '[data-region="selected"]');

  return { tile, tileUnder, point };
})();
