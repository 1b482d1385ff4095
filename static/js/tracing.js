// The grid over a map's uploaded picture, redrawn as its size and place are changed.
(() => {
  const form = () => document.getElementById("tracing");
  const number = (name) => parseFloat(form().elements[name].value) || 0;
  const picture = () => form().querySelector("svg").viewBox.baseVal;
  const most = () => Number(form().elements.width.max);
  let drag = null;

  function draw() {
    if (!form()) return;
    const [tile, left, top] = ["tile", "left", "top"].map(number);
    const [rows, columns] = ["height", "width"].map((name) => Math.max(0, Math.min(Math.floor(number(name)), most())));
    const [across, down] = [columns * tile, rows * tile];
    const upright = Array.from({ length: columns + 1 }, (_, step) => `M${left + step * tile} ${top}v${down}`);
    const level = Array.from({ length: rows + 1 }, (_, step) => `M${left} ${top + step * tile}h${across}`);
    for (const path of form().querySelectorAll(".tracing-halo, .tracing-lines")) path.setAttribute("d", [...upright, ...level].join(""));
    const outside = `M0 0H${picture().width}V${picture().height}H0zM${left} ${top}h${across}v${down}h${-across}z`;
    form().querySelector(".tracing-outside").setAttribute("d", outside);
  }

  function fill() {
    const count = (length) => Math.max(1, Math.min(Math.floor(length / number("tile") + 0.25) || 1, most()));
    form().elements.width.value = count(picture().width - number("left"));
    form().elements.height.value = count(picture().height - number("top"));
  }

  function set(name, value) {
    const input = form().elements[name];
    input.value = Math.round(Math.max(value, input.min) * 100) / 100;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // Until something is painted or a count is typed, the rows and columns follow the size of a tile.
  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#tracing")) return;
    if (["height", "width"].includes(target.name)) delete form().dataset.fills;
    if (target.name === "tile" && "fills" in form().dataset) fill();
    draw();
  });

  document.addEventListener("click", ({ target }) => {
    const { nudge, by, fill: fills } = target.closest("#tracing button")?.dataset ?? {};
    if (nudge) set(nudge, number(nudge) + Number(by));
    if (fills !== undefined) (fill(), draw());
  });

  // A mouse drags the grid. A finger scrolls the picture, and has the arrows.
  document.addEventListener("pointerdown", (event) => {
    const svg = event.pointerType === "mouse" && event.button === 0 && event.target.closest("#tracing svg");
    drag = svg ? { x: event.clientX, y: event.clientY, left: number("left"), top: number("top"), scale: svg.getScreenCTM().a } : null;
    if (drag) event.preventDefault();
  });
  document.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!drag) return;
    set("left", drag.left + Math.round((clientX - drag.x) / drag.scale));
    set("top", drag.top + Math.round((clientY - drag.y) / drag.scale));
  });
  for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => (drag = null));

  for (const type of ["pageshow", "htmx:afterSettle"]) addEventListener(type, draw);
  draw();
})();
