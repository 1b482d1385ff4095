// A button that names its object follows the box in which that is chosen.
for (const event of ["input", "htmx:afterSettle"]) {
  document.addEventListener(event, () => {
    for (const name of document.querySelectorAll("[data-mirrors]")) {
      name.textContent = name.closest("form").elements[name.dataset.mirrors].value;
    }
  });
}
