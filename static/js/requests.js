// Every request carries a current CSRF token, and every failed one is shown and can be sent again.
window.Failure = (() => {
  // Signing in from another tab changes the token, so it is read when sending, not when the page loaded.
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  const failure = document.getElementById("failure");
  const part = (name) => failure.querySelector(`[data-failure-${name}]`);
  let shown = null;

  document.addEventListener("submit", (event) => {
    const field = event.target.elements.csrfmiddlewaretoken;
    if (field && csrfToken()) field.value = csrfToken();
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "get" && csrfToken()) detail.formData.set("csrfmiddlewaretoken", csrfToken());
    if (detail.verb === "get") detail.formData.delete("csrfmiddlewaretoken");
  });

  function explain(xhr) {
    if (xhr.status === 0) return "The server cannot be reached. What you typed is still here.";
    const isSentence = xhr.status !== 500 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    return (isSentence && xhr.responseText) || `The server could not do that (error ${xhr.status}). What you typed is still here.`;
  }

  function show(xhr, { source, retry, giveUp, more = "" }) {
    shown = { source, retry, giveUp, isRead: xhr.status === 0 && !giveUp };
    part("text").textContent = `${explain(xhr)} ${more}`.trim();
    part("sign-in").hidden = xhr.status !== 401;
    // A refusal would only be repeated.
    part("retry").hidden = [400, 403, 404, 409, 413].includes(xhr.status);
    part("reload").hidden = !/\breload\b/i.test(part("text").textContent);
    part("give-up").hidden = !giveUp;
    failure.hidden = false;
  }

  // Whatever failed for this source has since gone through.
  function clear(source) {
    if (source === shown?.source) failure.hidden = true;
  }

  // What changes something is the outbox's to report. These only fetch.
  const isFetch = ({ requestConfig }) => !requestConfig.headers["Idempotency-Key"];
  for (const name of ["responseError", "sendError", "timeout"]) {
    document.addEventListener(`htmx:${name}`, ({ detail }) => {
      const { elt: source, verb, path } = detail.requestConfig;
      const mattersLess = !failure.hidden && shown.giveUp;
      if (isFetch(detail) && !mattersLess) show(detail.xhr, { source, retry: () => htmx.ajax(verb, path, { source }).catch(() => {}) });
    });
  }
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (isFetch(detail) && detail.xhr.status < 400) clear(detail.requestConfig.elt);
  });

  function close(then) {
    failure.hidden = true;
    then?.();
  }
  part("close").addEventListener("click", () => close());
  part("retry").addEventListener("click", () => close(shown.retry));
  part("give-up").addEventListener("click", () => close(shown.giveUp));
  part("reload").addEventListener("click", () => location.reload());
  addEventListener("online", () => !failure.hidden && shown.isRead && close(shown.retry));

  return { show, clear };
})();
