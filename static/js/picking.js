// The map editor's forms: which of their parts show, and tiles chosen by tapping the map.
window.Picking = (() => {
  const namesIn = (input) => input.value.split(/[,;]/).map((name) => name.trim()).filter(Boolean);
  const plain = (name) => name.toUpperCase().replace(/[^A-Z0-9]/g, "");

  // A part names the choices that need it: "enemy", or with a stance, "enemy-flee".
  function showParts(form) {
    const choice = form.elements[form.dataset.choice].value;
    const chosen = [choice, `${choice}-${form.elements.stance?.value}`];
    for (const part of form.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").some((each) => chosen.includes(each));
  }

  function toggle(input, tile, alone = false) {
    const names = namesIn(input);
    const others = names.filter((name) => plain(name) !== plain(tile));
    input.value = (others.length < names.length ? others : [...(alone ? [] : names), tile]).join(", ");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function rings(board, input) {
    const place = (which, label) => [...board.querySelector(`.board-${which}`).children].findIndex((each) => each.textContent === label);
    return namesIn(input).flatMap((name) => {
      const [, letters, digits] = plain(name).match(/^([A-Z]+)(\d+)$/) ?? [];
      const [row, column] = [place("rows", letters), place("columns", digits)];
      if (row < 0 || column < 0) return [];
      const ring = document.createElementNS("http://www.w3.org/2000/svg", "path");
      ring.setAttribute("class", "picked-tile");
      ring.setAttribute("d", `M${column * 32 + 2} ${row * 32 + 2}h28v28h-28z`);
      return [ring];
    });
  }

  // The page of one line of a scenario.
  const line = () => document.getElementById("line");
  function showLine() {
    if (!line()) return;
    showParts(line());
    const board = line().querySelector(".board");
    for (const ring of board.querySelectorAll(".picked-tile")) ring.remove();
    board.querySelector(".board-art").append(...rings(board, line().elements.tiles));
  }
  for (const type of ["input", "htmx:afterSettle", "pageshow"]) addEventListener(type, showLine);
  document.addEventListener("change", ({ target }) => {
    if (target.id !== "picked" || !line()) return;
    const { tiles, kind } = line().elements;
    toggle(tiles, target.value, line().dataset.oneTile.split(" ").includes(kind.value));
  });

  return { showParts, toggle, rings };
})();
