// The danger where the shown order ends. It comes by a request of its own, and never outstays its order.
(() => {
  const box = () => document.getElementById("peril");
  let wanted = null;
  let request = null;
  let isOpen = false;

  const tell = (words) => box().replaceChildren(Object.assign(document.createElement("p"), { className: "danger-line muted", textContent: words }));

  async function look(query) {
    const url = box() && `${location.pathname}peril/?${query}&at=${document.querySelector("#live > [data-poll]").dataset.poll}`;
    if (!url || (url === wanted && box().childElementCount)) return;
    wanted = url;
    request?.abort();
    const { signal } = (request = new AbortController());
    isOpen = box().querySelector("details")?.open ?? isOpen;
    tell("Working out the danger…");
    const html = await fetch(url, { signal, headers: { "HX-Request": "true" } }).then((answer) => answer.ok && !answer.redirected && answer.text()).catch(() => false);
    if (signal.aborted || !box()) return;
    if (html === false) {
      wanted = null; // the next answer of any kind brings another try
      tell("The danger could not be worked out just now.");
      return;
    }
    box().innerHTML = html;
    box().querySelector("details")?.toggleAttribute("open", isOpen);
  }

  let shown = null;
  document.addEventListener("turn:shown", ({ detail: { query } }) => look((shown = query)));
  document.addEventListener("htmx:afterRequest", () => shown && !wanted && look(shown));
})();
