// Adds and removes the rows of a list in a form. The server reads whichever rows are sent.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-add-row], [data-remove-row]");
  if (!button) return;
  const group = button.closest("fieldset");
  const list = group.querySelector("ul");
  if (button.matches("[data-add-row]")) {
    list.insertAdjacentHTML("beforeend", group.querySelector("template").innerHTML.replaceAll("new-row", Date.now()));
    list.lastElementChild.querySelector("input").focus();
  } else {
    button.closest("li").remove();
    group.querySelector("[data-add-row]").focus();
    group.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
