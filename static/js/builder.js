// Says whether the draft is saved, and folds the summary on a phone.
(() => {
  const form = document.getElementById("builder");
  const saved = document.getElementById("saved");
  const toggle = form.querySelector(".summary-toggle");
  let edits = 0;
  let editsSent = 0;
  let editsSaved = 0;

  form.addEventListener("input", (event) => {
    if (event.target.name === "shelf") form.elements.search.value = "";
    edits += 1;
    saved.textContent = "Saving…";
  });
  form.addEventListener("htmx:beforeSend", () => (editsSent = edits));
  form.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.status === 200) editsSaved = editsSent;
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful || document.querySelector("#conflict .alert")) saved.textContent = "Not saved";
    else if (editsSaved === edits) saved.textContent = "Saved";
  });
  addEventListener("beforeunload", (event) => {
    if (editsSaved !== edits) event.preventDefault();
  });

  toggle.addEventListener("click", () => toggle.setAttribute("aria-expanded", toggle.ariaExpanded !== "true"));
  form.addEventListener("click", (event) => {
    if (event.target.closest(".findings a")) toggle.setAttribute("aria-expanded", false);
  });
})();
