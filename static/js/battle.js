// A battle's pages ask now and then whether anything has changed, and never get in the way by asking.
(() => {
  const isPoll = ({ target }) => target.matches?.("[data-poll]");

  document.addEventListener("htmx:beforeRequest", (event) => isPoll(event) && document.hidden && event.preventDefault());
  document.addEventListener("visibilitychange", () => document.hidden || htmx.trigger(document.body, "refresh"));
  // A refusal often means that the page is behind.
  document.addEventListener("htmx:responseError", () => htmx.trigger(document.body, "refresh"));
  // A phone that has lost its signal for a moment has nothing to tell its reader.
  for (const name of ["responseError", "sendError", "timeout"]) {
    document.addEventListener(`htmx:${name}`, (event) => isPoll(event) && event.stopImmediatePropagation(), { capture: true });
  }

  // A report that has been fetched stays until its step, which is in its id, is no longer the latest.
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, fresh) => !(old.matches?.("[data-lasting]") && old.id === fresh.id);

  // The button that was pressed is gone or means something else, so the keyboard goes on from the order.
  document.addEventListener("htmx:afterSettle", ({ detail }) => {
    if (detail.requestConfig?.boosted && detail.target.id === "live") document.getElementById("so-far")?.focus({ preventScroll: true });
  });
})();
