// Says whether the draft is saved, and folds the summary on a phone.
(() => {
  const form = document.getElementById("builder");
  const toggle = form.querySelector(".summary-toggle");
  const isSave = ({ requestConfig }) => requestConfig.verb === "post" && requestConfig.path === form.getAttribute("hx-post");
  let edits = 0;
  let editsSent = 0;
  let editsSaved = 0;
  let outbox = { taps: [], isStalled: false };
  let hasFailed = false;

  function show() {
    const isSaving = outbox.taps.some((tap) => tap.autosaved) || (editsSaved !== edits && !hasFailed);
    const isUnread = document.querySelector("#conflict .alert, #headline [data-unread]");
    const isLost = outbox.isStalled || (!isSaving && (hasFailed || isUnread));
    document.getElementById("saved").textContent = isLost ? "Not saved" : isSaving ? "Saving…" : "Saved";
    form.toggleAttribute("data-unsaved", Boolean(isLost));
  }

  form.addEventListener("input", ({ target }) => {
    if (target.name === "shelf") form.elements.search.value = "";
    edits += 1;
    show();
  });
  form.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (!isSave(detail)) return;
    [editsSent, hasFailed] = [edits, true];
    // Before htmx acts on the answer, which may be to leave the page.
    detail.xhr.addEventListener("readystatechange", ({ target: xhr }) => {
      if (xhr.readyState === XMLHttpRequest.DONE && xhr.status === 200) [editsSaved, hasFailed] = [editsSent, false];
    });
  });
  document.addEventListener("outbox:change", ({ detail }) => {
    outbox = detail;
    show();
  });
  addEventListener("beforeunload", (event) => {
    if (editsSaved !== edits) event.preventDefault();
  });

  // On a slow line the form can be typed in before this script has come.
  const isChanged = (field) => field.checked !== field.defaultChecked || field.value !== field.defaultValue;
  document.addEventListener("DOMContentLoaded", () => {
    const fields = [...form.querySelectorAll("textarea[name], input[name]:not([type=file])")];
    const isChosen = [...form.querySelectorAll("option:checked")].some((option) => option.index > 0 && !option.defaultSelected);
    if (isChosen || fields.some(isChanged)) setTimeout(() => htmx.trigger(form, "input"));
  });

  toggle.addEventListener("click", () => toggle.setAttribute("aria-expanded", toggle.ariaExpanded !== "true"));
  form.addEventListener("click", (event) => {
    if (event.target.closest(".findings a")) toggle.setAttribute("aria-expanded", false);
  });
})();
