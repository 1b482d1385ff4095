// Pans and zooms every board: by finger, mouse, button and key. Panning is the frame's own scrolling.
window.Camera = (() => {
  const LARGEST = 96;
  const STEP = 1.3;
  const SMALL = 17; // below this, only every other row and column is labelled
  const SLIP = 6; // a mouse that moves less has clicked
  const PANS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
  const frameOf = (board) => board.querySelector(".board-frame");
  const artOf = (board) => board.querySelector(".board-art").getBoundingClientRect();
  const count = (board, which) => board.querySelector(`.board-${which}`).childElementCount;
  const sideOf = (board) => artOf(board).width / count(board, "columns");

  // The part of the screen in which tiles show: less the rulers, and what lies over the frame's padding.
  function opening(board) {
    const frame = frameOf(board);
    const [box, corner] = [frame, board.querySelector(".board-corner")].map((each) => each.getBoundingClientRect());
    const covered = parseFloat(getComputedStyle(frame).scrollPaddingBottom) || 0;
    const [width, height] = [frame.clientWidth - corner.width, frame.clientHeight - corner.height - covered];
    return new DOMRect(box.x + frame.clientLeft + corner.width, box.y + frame.clientTop + corner.height, width, height);
  }

  // The sides at which the map just fits across and down. A frame that grows with its map has the page's room.
  function fits(board) {
    const { width, height } = opening(board);
    const across = (width + board.clientWidth - frameOf(board).offsetWidth) / count(board, "columns");
    const down = board.closest(".stage") ? height / count(board, "rows") : across;
    return [across, down].map((side) => Math.floor(Math.min(side, LARGEST) * 4) / 4);
  }

  // Puts a point of the map, measured in tiles, at a point of the screen.
  function hold(board, [column, row], [x, y], behavior = "instant") {
    const [art, side] = [artOf(board), sideOf(board)];
    frameOf(board).scrollBy({ left: art.x + column * side - x, top: art.y + row * side - y, behavior });
  }
  const under = (board, [x, y]) => [(x - artOf(board).x) / sideOf(board), (y - artOf(board).y) / sideOf(board)];
  const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

  function zoom(board, side, about = middleOf(opening(board)), held = under(board, about)) {
    const whole = Math.min(...fits(board));
    side = Math.min(Math.max(side, Math.min(whole, Board.SIDE)), LARGEST);
    for (const bound of ["--least", "--most"]) board.style.setProperty(bound, `${side}px`);
    board.dataset.zoom = [side <= whole && "whole", side < SMALL && "small"].filter(Boolean).join(" ");
    hold(board, held, about);
  }
  const fit = (board) => zoom(board, Math.min(...fits(board)));

  // With `page`, the page scrolls to the board too.
  function show(board, { row, column }, { centre = false, smooth = false, page = false } = {}) {
    const behavior = smooth && !matchMedia("(prefers-reduced-motion: reduce)").matches ? "smooth" : "instant";
    // On a phone the battle's map stays on the screen, but under its sheet.
    if (page && getComputedStyle(frameOf(board)).scrollPaddingBottom !== "auto") scrollTo({ top: 0, behavior: "instant" });
    else if (page) frameOf(board).scrollIntoView({ block: "nearest", behavior: "instant" });
    const [art, side, open] = [artOf(board), sideOf(board), opening(board)];
    const within = (at, start, end) => Math.min(Math.max(at, start + side), end - side);
    const spot = [column + 0.5, row + 0.5];
    const nearest = [within(art.x + spot[0] * side, open.left, open.right), within(art.y + spot[1] * side, open.top, open.bottom)];
    hold(board, spot, centre ? middleOf(open) : nearest, behavior);
  }

  const topOf = (board) => (board.closest(".stage") ?? board).getBoundingClientRect().y;
  const remember = (board) => ({ side: sideOf(board), x: artOf(board).x, y: artOf(board).y - topOf(board) });
  const restore = (board, { side, x, y }) => zoom(board, side, [x, y + topOf(board)], [0, 0]);

  const ZOOMS = {
    in: (board) => zoom(board, sideOf(board) * STEP),
    out: (board) => zoom(board, sideOf(board) / STEP),
    whole: (board) => (board.matches("[data-zoom~=whole]") ? zoom(board, Math.max(sideOf(board) * STEP, 40)) : fit(board)),
  };
  const KEYS = { "+": ZOOMS.in, "=": ZOOMS.in, "-": ZOOMS.out, 0: ZOOMS.whole };
  const boardAt = ({ target }) => target.closest?.(".board-frame")?.closest(".board");

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-board-zoom]");
    if (button) ZOOMS[button.dataset.boardZoom](button.closest(".board"));
  });

  document.addEventListener("keydown", (event) => {
    const board = boardAt(event);
    if (!board || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in KEYS) KEYS[event.key](board);
    else if (event.shiftKey && event.key in PANS) frameOf(board).scrollBy(...PANS[event.key].map((way) => way * 3 * sideOf(board)));
    else return;
    event.preventDefault();
  });

  // A trackpad's pinch comes as a wheel with Ctrl held.
  function wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const board = boardAt(event);
    zoom(board, sideOf(board) * STEP ** -Math.min(Math.max(event.deltaY / 25, -1), 1), [event.clientX, event.clientY]);
  }

  let pinch = null;
  function touch(event) {
    const [one, other, third] = event.touches;
    const board = boardAt(event);
    if (!other || third || !board) return void (pinch = null);
    const about = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
    const span = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
    if (event.type === "touchstart" || !pinch) pinch = { scale: sideOf(board) / span, held: under(board, about) };
    else zoom(board, pinch.scale * span, about, pinch.held);
    if (event.cancelable) event.preventDefault();
  }

  // On the frames alone, so that the rest of the page scrolls without waiting for a script.
  function listen() {
    for (const frame of document.querySelectorAll(".board-frame")) {
      frame.addEventListener("wheel", wheel, { passive: false });
      for (const type of ["touchstart", "touchmove"]) frame.addEventListener(type, touch, { passive: false });
    }
  }
  listen();
  document.addEventListener("htmx:afterSettle", listen);

  let drag = null;
  document.addEventListener("pointerdown", (event) => {
    const board = event.pointerType === "mouse" && event.button === 0 && event.target.closest(".board-art") && boardAt(event);
    const start = [event.clientX, event.clientY];
    drag = board && !board.closest("[data-drags]") ? { board, start, held: under(board, start) } : null;
  });
  document.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
    if (!drag || !buttons) return;
    drag.hasMoved ||= Math.hypot(clientX - drag.start[0], clientY - drag.start[1]) > SLIP;
    if (drag.hasMoved) hold(drag.board, drag.held, [clientX, clientY]);
  });
  document.addEventListener("click", (event) => {
    if (drag?.hasMoved) event.stopPropagation();
    drag = null;
  }, { capture: true });

  const { callbacks } = Idiomorph.defaults;
  const mayUpdate = callbacks.beforeAttributeUpdated;
  callbacks.beforeAttributeUpdated = (name, node, ...more) =>
    !(["style", "data-zoom"].includes(name) && node.matches(".board")) && mayUpdate(name, node, ...more);

  for (const board of document.querySelectorAll(".board")) {
    if (board.closest("[data-opens-whole]") && frameOf(board).scrollWidth > frameOf(board).clientWidth) fit(board);
    const selected = board.querySelector('[data-region="selected"]')?.getBBox();
    if (selected) show(board, { row: selected.y / Board.SIDE, column: selected.x / Board.SIDE }, { centre: true });
  }

  return { fits, zoom, fit, show, remember, restore };
})();
