// Small conveniences, switched on by data attributes. No rule of the game lives here.
(() => {
  const on = (type, selector, handle, options) =>
    document.addEventListener(type, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    }, options);

  // The second click of a double click would act on whatever the first one put under the pointer.
  on("click", "button:not([data-step], [data-repeats])", (_, event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });

  on("click", "[data-step]", (button) => {
    const input = button.parentElement.querySelector("input");
    const next = (parseInt(input.value, 10) || 0) + Number(button.dataset.step);
    input.value = Math.max(next, Number(button.dataset.floor ?? 0));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });

  on("click", "[data-copy]", async (button) => {
    const source = document.getElementById(button.dataset.copy);
    // Over plain HTTP there is no clipboard object, and only text that is on show can be copied.
    if (!navigator.clipboard) source.closest("details")?.setAttribute("open", "");
    source.select();
    await (navigator.clipboard?.writeText(source.value) ?? document.execCommand("copy"));
    button.dataset.label ??= button.textContent;
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = button.dataset.label), 1500);
  });

  // A preview of prose is fetched only while it is open.
  const previews = () => document.querySelectorAll(".prose-preview[open] [data-preview]").forEach((box) => htmx.trigger(box, "preview"));
  on("toggle", ".prose-preview", previews, { capture: true });
  on("input", "textarea:has(+ .prose-preview)", previews);
  document.addEventListener("htmx:afterSettle", ({ target }) => target.querySelector?.(".prose-preview") && previews());

  on("click", "[data-print]", () => print());

  on("click", "[data-check-all]", (button) => {
    for (const box of button.form.querySelectorAll("[data-one-of-all]")) box.checked = true;
  });

  on("click", "[data-dismiss-toast]", (button) => button.parentElement.remove());

  // In these forms Enter would press whichever button happens to come first.
  on("keydown", "form[data-no-enter] input", (_, event) => {
    if (event.key === "Enter") event.preventDefault();
  });

  const closeMenus = (except) =>
    document.querySelectorAll("details.menu[open]").forEach((menu) => (menu.open = menu.contains(except)));
  document.addEventListener("click", (event) => closeMenus(event.target));
  document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

  const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  htmx.onLoad(() => {
    for (const time of document.querySelectorAll("time[data-local]")) time.textContent = clock.format(new Date(time.dateTime));
  });

  // Someone who has chosen no time zone is offered their device's.
  const { timeZone } = clock.resolvedOptions();
  const zones = document.querySelector("select[name=time_zone], select[name=zone]");
  const ownZone = [...(zones?.options ?? [])].find((option) => option.value === timeZone);
  if (ownZone && !zones.value) ownZone.selected = true;
  document.addEventListener("submit", ({ target }) => target.elements.device_zone?.setAttribute("value", timeZone), true);

  // A part that has fetched itself stays until its id changes.
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, fresh) => !(old.matches?.("[data-lasting]") && old.id === fresh.id);

  // A live update must not fold up a breakdown that the reader has opened, unless it fetches itself on opening.
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node) =>
    !(name === "open" && node.matches("details:not([hx-get])"));
})();
