// With no order being written, a tap on a unit shows its reach at once, and opens its order if the reader can give it one.
(() => {
  const { board, scene } = Stage;
  const page = (id) => `${document.querySelector(".theatre").dataset.battle}units/${id}/`;
  const tokenAt = (name) => board().querySelector(`[data-tile="${name}"][data-unit]`);
  let peeked = scene().unit;
  let opening = null; // the page that is on its way, and the taps made meanwhile

  function show() {
    if (scene().turn) return;
    const token = peeked && board().querySelector(`[data-unit="${peeked}"]`);
    const unit = token && Overlay.unit(peeked);
    const isSettled = unit?.foe && peeked !== scene().unit; // its zone shows, if it is chosen
    Overlay.mark({ tile: token?.dataset.tile, ...(!isSettled && { move: unit?.moves, strikes: unit?.strikes }) });
    const peek = document.getElementById("peek");
    peek.hidden = !token || peeked === scene().unit;
    if (peek.hidden) return;
    peek.querySelector("span").textContent = token.querySelector("title").textContent;
    peek.querySelector("a").href = page(peeked);
  }

  document.addEventListener("board:pick", ({ detail: { tile } }) => {
    if (scene().turn) return;
    const id = tokenAt(tile.name)?.dataset.unit;
    if (scene().ready.includes(id)) [peeked, opening] = [id, new URL(page(id), location)];
    else if (opening) opening.searchParams.append("tap", tile.name);
    else {
      peeked = id;
      if (Overlay.unit(id)?.foe) Overlay.choose(id);
    }
    show();
    if (opening) Stage.go(opening);
  });

  addEventListener("pageshow", () => (opening = null));
  for (const type of ["overlay:drawn", "htmx:afterSwap"]) document.addEventListener(type, show);
  show();
})();
