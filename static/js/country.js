// Warns before edits to the country are left unsaved, and folds the summary on a phone.
(() => {
  let isSending = false;
  const isEditor = (event) => event.detail.requestConfig?.elt.id === "country-editor";

  document.addEventListener("htmx:beforeRequest", (event) => (isSending ||= isEditor(event)));
  document.addEventListener("input", () => (isSending = false));
  document.addEventListener("htmx:afterRequest", (event) => {
    if (isEditor(event) && event.detail.successful === false) isSending = false;
  });
  // A check that was sent before the save must not have the last word.
  document.addEventListener("htmx:afterSettle", (event) => isEditor(event) && htmx.trigger("#entries", "saved"));
  addEventListener("beforeunload", (event) => {
    if (!isSending && document.querySelector("[data-unsaved]")) event.preventDefault();
  });

  document.addEventListener("click", (event) => {
    const toggle = event.target.closest(".summary-toggle");
    toggle?.setAttribute("aria-expanded", toggle.ariaExpanded !== "true");
  });
})();
