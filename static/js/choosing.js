// A button that names its object follows the box in which that is chosen.
document.addEventListener("input", ({ target }) => {
  const name = target.form?.querySelector(`[data-mirrors="${CSS.escape(target.name)}"]`);
  if (name) name.textContent = target.value;
});
