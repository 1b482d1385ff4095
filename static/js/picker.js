// Opens the sprite picker once it has come, and draws every figure in the colours that are chosen.
(() => {
  function paint(canvas, rows, colours) {
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, canvas.width, canvas.height);
    rows.trim().split(/\s+/).forEach((row, y) => [...row].forEach((slot, x) => {
      if (!colours[slot]) return;
      pen.fillStyle = `#${colours[slot]}`;
      pen.fillRect(x, y, 1, 1);
    }));
  }

  function draw(picker) {
    const colours = JSON.parse(picker.dataset.palette);
    const [figure, ...parts] = picker.querySelectorAll("input:checked");
    for (const { dataset } of parts) [colours[dataset.slot], colours[dataset.slot.toUpperCase()]] = dataset.tones.split(" ");
    for (const each of picker.querySelectorAll("[data-rows]")) paint(each.nextElementSibling, each.dataset.rows, colours);
    paint(picker.querySelector("[data-preview]"), figure.dataset.rows, colours);
    const worn = parts.map(({ name, value }) => `${value} ${name}`);
    picker.querySelector("[data-caption]").textContent = `${figure.getAttribute("aria-label")}: ${worn.join(", ")}`;
  }

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    const picker = target.id === "picker-place" && target.querySelector("dialog");
    if (!picker || picker.open) return;
    draw(picker);
    picker.addEventListener("change", () => draw(picker));
    picker.addEventListener("submit", () => picker.close());
    picker.querySelector("[data-close]").addEventListener("click", () => picker.close());
    picker.showModal();
    // Not by autofocus, which htmx would apply again a moment later.
    picker.querySelector("input:checked").focus();
  });

  // Outside the page's own form, and out of the way of its updates.
  document.body.append(Object.assign(document.createElement("div"), { id: "picker-place" }));
})();
