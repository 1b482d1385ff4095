// A battle's pages ask now and then whether anything has changed, and never get in the way by asking.
(() => {
  const isPoll = ({ target }) => target.matches?.("[data-poll]");

  document.addEventListener("htmx:beforeRequest", (event) => isPoll(event) && document.hidden && event.preventDefault());
  document.addEventListener("visibilitychange", () => document.hidden || htmx.trigger(document.body, "refresh"));
  // A refusal often means that the page is behind.
  document.addEventListener("htmx:responseError", (event) => isPoll(event) || htmx.trigger(document.body, "refresh"));

  // A signal lost for a moment is not worth telling. A lapsed sign-in or a long silence is, but only once.
  const MISSES_BORNE = 3;
  let misses = 0;
  let told = null;
  function missed(event) {
    if (!isPoll(event)) return;
    const { status } = event.detail.xhr;
    const isLasting = ++misses > MISSES_BORNE || (status >= 400 && status < 500);
    if (isLasting && told !== status) told = status;
    else event.stopImmediatePropagation();
  }
  for (const name of ["responseError", "sendError", "timeout"]) document.addEventListener(`htmx:${name}`, missed, { capture: true });
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (isPoll(event) && event.detail.xhr.status < 400) [misses, told] = [0, null];
  });

  // A phone reloads a tab that was left for the forum. The order is in the address, and its prose is kept here.
  const form = document.getElementById("post-order");
  if (form) {
    const { prose, round } = form.elements;
    const key = `${form.action} ${round?.value}`;
    const keep = () => sessionStorage.setItem(key, prose.value);
    if (new URLSearchParams(location.search).has("pasted")) keep();
    prose.value = sessionStorage.getItem(key) ?? prose.value;
    prose.addEventListener("input", keep);
    form.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
      if (xhr.status < 400 && !xhr.getResponseHeader("HX-Retarget")) sessionStorage.removeItem(key);
    });
  }
})();
