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

// A builder's answer swaps no input, so it lists the boxes that it could not read, to be marked here.
document.addEventListener("htmx:afterSettle", () => {
  const faults = document.getElementById("unread-boxes");
  if (!faults) return;
  for (const box of document.querySelectorAll(".entries :is(input, select, textarea)")) {
    const fault = faults.querySelector(`[data-box="${box.name}"]`);
    box.classList.toggle("is-invalid", Boolean(fault));
    box.ariaInvalid = fault ? "true" : null;
    box.parentElement.querySelector(".invalid-feedback")?.remove();
    if (fault) box.after(fault.cloneNode(true));
  }
});
