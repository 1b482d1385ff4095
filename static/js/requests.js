// Every request carries a current CSRF token, and every failed one is shown and can be sent again.
(() => {
  // Signing in from another tab changes the token, so it is read when sending, not when the page loaded.
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  const failure = document.getElementById("failure");
  const part = (name) => failure.querySelector(`[data-failure-${name}]`);
  let failed = null;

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
    const isSentence = xhr.status < 500 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    return isSentence ? xhr.responseText : `The server could not do that (error ${xhr.status}). What you typed is still here.`;
  }

  function show({ detail }) {
    failed = detail.requestConfig;
    part("text").textContent = explain(detail.xhr);
    part("sign-in").hidden = detail.xhr.status !== 401;
    // A refusal would only be repeated.
    part("retry").hidden = [400, 403, 404, 409, 413].includes(detail.xhr.status);
    part("reload").hidden = !/\breload\b/i.test(part("text").textContent);
    failure.hidden = false;
  }

  for (const name of ["responseError", "sendError", "timeout"]) document.addEventListener(`htmx:${name}`, show);

  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.status < 400 && detail.requestConfig.elt === failed?.elt) failure.hidden = true;
  });

  part("close").addEventListener("click", () => (failure.hidden = true));
  part("reload").addEventListener("click", () => location.reload());
  part("retry").addEventListener("click", () => {
    failure.hidden = true;
    const pressed = failed.triggeringEvent?.submitter;
    const values = pressed?.name ? { [pressed.name]: pressed.value } : {};
    htmx.ajax(failed.verb, failed.path, { source: failed.elt, values });
  });
})();
