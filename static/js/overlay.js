// Draws what the server has worked out over the map: the danger zone, a unit's reach and orders as arrows.
window.Overlay = (() => {
  const { svg, SIDE } = Board;
  const { board, scene, kept } = Stage;
  const CLEAR = SIDE / 2 + 5; // from a token's middle, so that the token hides none of an arrow's head
  const tiles = (text) => (text ? text.split(" ") : []);
  let known = { units: {}, arrows: [] };
  let marks = {};
  const danger = kept("danger") ?? { isAll: false, chosen: [] };
  for (const name of ["danger", "marks", "arrows", "path"]) Board.layer(board(), name, []);

  const foes = () => Object.entries(known.units).filter(([, unit]) => unit.foe);
  const strikers = (name) => foes().filter(([, foe]) => tiles(foe.strikes).includes(name));
  const zoneOf = (some) => new Set(some.flatMap(([, foe]) => tiles(foe.strikes)));
  const fill = (kind, names) => svg("path", { "data-mark": kind, fill: `url(#mark-${kind})`, d: Board.area(board(), names) });
  const edge = (kind, names) => svg("path", { class: `edge-${kind}`, d: Board.outline(board(), names) });
  const zone = (kind, names) => [fill(kind, names), edge(kind, names)];

  // It may stop short of its last tile's middle, where a token stands. A straight one may start late likewise.
  function arrow(kind, names, short = 0, late = 0) {
    const [from, to] = names.slice(-2).map((name) => Board.named(board(), name));
    if (!from || !to) return [];
    const turn = Math.atan2(to.row - from.row, to.column - from.column);
    const [x, y] = [(to.column + 0.5) * SIDE - short * Math.cos(turn), (to.row + 0.5) * SIDE - short * Math.sin(turn)];
    const start = late ? `m${late * Math.cos(turn)} ${late * Math.sin(turn)}` : "";
    const d = `${Board.line(board(), names.slice(0, -1))}${start}L${x} ${y}`;
    const head = svg("path", { class: "head", d: "M-4 -6L6 0L-4 6z", transform: `translate(${x} ${y}) rotate(${(turn * 180) / Math.PI})` });
    return [svg("g", { class: `arrow arrow-${kind}`, "data-to": to.name }, svg("path", { class: "rim", d }), svg("path", { class: "shaft", d }), head)];
  }

  const aims = (kind, from, targets) => targets.filter((target) => target !== from).flatMap((target) => arrow(kind, [from, target], SIDE / 2, SIDE / 3));
  // An aim passes under the tokens, whose numbers must stay legible, and only its head lies over them.
  const without = (parts) => (arrows) => {
    for (const each of arrows) each.querySelectorAll(parts).forEach((part) => part.remove());
    return arrows;
  };
  const [shafts, heads] = [without(".head"), without(".rim, .shaft")];

  function drawDanger() {
    const chosen = foes().filter(([id]) => danger.chosen.includes(id));
    const rings = edge("chosen", chosen.map(([, foe]) => foe.tile));
    Board.layer(board(), "danger", [...zone("danger", danger.isAll ? zoneOf(foes()) : []), ...zone("chosen", zoneOf(chosen)), rings]);
    document.getElementById("danger").setAttribute("aria-pressed", danger.isAll);
    for (const box of document.querySelectorAll("#foes input")) box.checked = danger.chosen.includes(box.value);
  }

  function riskFigure(name) {
    const { row, column } = Board.named(board(), name);
    return svg("text", { class: "risk-figure", "data-risk": name, x: (column + 1) * SIDE - 2, y: (row + 1) * SIDE - 3 }, known.risks[name][0]);
  }

  function drawMarks() {
    const moves = tiles(marks.move);
    const threatened = tiles(marks.strikes).filter((name) => !moves.includes(name));
    const risky = moves.filter((name) => known.risks?.[name]);
    const shades = [1, 2, 3].map((grade) => fill(`risk${grade}`, risky.filter((name) => known.risks[name][1] === grade)));
    Board.layer(board(), "marks", [...zone("move", moves), fill("threat", threatened), ...shades, ...risky.map(riskFigure), fill("target", tiles(marks.target)), fill("selected", tiles(marks.tile))]);
    const aim = () => aims("aim", marks.tile, tiles(marks.aims));
    Board.layer(board(), "path", [...arrow("own", tiles(marks.path), CLEAR), ...shafts(aim())]);
    Board.layer(board(), "aim", heads(aim()), { over: true });
    Board.repoint(board());
  }

  function drawArrows() {
    const walk = ({ path }) => arrow("walk", tiles(path), board().querySelector(`[data-tile="${tiles(path).at(-1)}"]`) ? CLEAR : 0);
    const aimed = (each) => aims(each.attacks ? "strike" : "help", tiles(each.path).at(each.step), tiles(each.aims));
    Board.layer(board(), "arrows", [...known.arrows.flatMap(walk), ...shafts(known.arrows.flatMap(aimed))]);
    Board.layer(board(), "aims", heads(known.arrows.flatMap(aimed)), { over: true });
  }

  function listFoes() {
    const list = document.getElementById("foes");
    const row = ([id, foe]) => {
      const label = Object.assign(document.createElement("label"), { className: "form-check" });
      label.append(Object.assign(document.createElement("input"), { type: "checkbox", className: "form-check-input", value: id }), `${foe.name}, ${foe.tile}`);
      return label;
    };
    const rows = foes().map(row);
    if (list.textContent !== rows.map((each) => each.textContent).join("")) list.replaceChildren(...rows);
  }

  // They are as dear to work out as the arrows, so they come with them.
  function tellClashes() {
    const clashes = known.clashes ?? {};
    for (const line of document.querySelectorAll(".orders .clash")) {
      const told = clashes[line.closest("li").id.replace("order-", "")];
      Object.assign(line, { hidden: !told, textContent: told ? `Clash. ${told.join(" ")}` : "" });
    }
    const [count, tag] = [Object.keys(clashes).length, document.getElementById("clash-count")];
    if (tag) Object.assign(tag, { hidden: !count, textContent: `${count} ${count === 1 ? "clash" : "clashes"}` });
  }

  function change(how) {
    how();
    kept("danger", danger);
    drawDanger();
    Board.repoint(board());
  }
  const switchAll = () => change(() => (danger.isAll = !danger.isAll));
  const choose = (id) => change(() => (danger.chosen = danger.chosen.includes(id) ? danger.chosen.filter((each) => each !== id) : [...danger.chosen, id]));

  document.addEventListener("click", ({ target }) => target.closest("#danger") && switchAll());
  document.addEventListener("change", ({ target }) => target.closest("#foes") && choose(target.value));
  document.addEventListener("htmx:afterSwap", () => {
    drawDanger();
    tellClashes();
  });

  let pointed = null;
  document.addEventListener("keydown", (event) => {
    if (!event.target.matches(".board-frame") || event.altKey || event.ctrlKey || event.metaKey) return;
    const [id] = foes().find(([, foe]) => foe.tile === pointed) ?? [];
    if (event.key.toLowerCase() === "d") switchAll();
    if (event.key.toLowerCase() === "m" && id) choose(id);
  });

  // All that is drawn is also said.
  document.addEventListener("board:point", ({ detail: { tile: { name }, words } }) => {
    pointed = name;
    const threats = strikers(name).map(([, foe]) => foe.name);
    if (tiles(marks.move).includes(name) && name !== marks.tile) words.push("Can move here");
    if (tiles(marks.target).includes(name)) words.push("A target");
    if (foes().some(([id, foe]) => foe.tile === name && danger.chosen.includes(id))) words.push("Its danger zone is marked");
    for (const { unit, path, aims: aimed, attacks } of known.arrows) {
      if (tiles(path).length > 1 && tiles(path).at(-1) === name) words.push(`${unit} moves here`);
      if (tiles(aimed).includes(name)) words.push(`${unit} ${attacks ? "attacks" : "acts"} here`);
    }
    if (threats.length && !foes().some(([, foe]) => foe.tile === name)) words.push(`Within reach of ${threats.join(", ")}`);
    if (tiles(marks.move).includes(name) && known.risks?.[name]) words.push(`${known.risks[name][0]} damage could reach here`);
  });

  function mark(fresh) {
    marks = fresh;
    drawMarks();
  }

  Stage.follow(() => scene().overlay, (fresh) => {
    if (!fresh) return;
    known = fresh;
    listFoes();
    tellClashes();
    drawDanger();
    drawArrows();
    drawMarks();
    document.dispatchEvent(new CustomEvent("overlay:drawn"));
  });

  return { mark, choose, unit: (id) => known.units[id] };
})();
