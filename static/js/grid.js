// Shows what everyone gets in each character's empty box, and guards a half-filled grid.
(() => {
  const grid = document.getElementById("grid");
  let unsaved = false;

  grid?.addEventListener("input", ({ target }) => {
    unsaved = true;
    if (!target.closest("#everyone")) return;
    for (const cell of grid.querySelectorAll(`.grid-line [data-shared="${target.dataset.shared}"]`)) {
      cell.placeholder = target.value;
    }
  });
  grid?.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.getResponseHeader("HX-Redirect")) unsaved = false;
  });
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
})();
