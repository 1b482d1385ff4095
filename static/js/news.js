// Tells the server that the reader has looked at a battle. A prefetch, a hidden tab and a poll are no look.
(() => {
  const told = new Set();
  let isOpening = true;

  function tell(isCaughtUp) {
    const form = document.getElementById("looked");
    if (!form || document.hidden || document.prerendering) return;
    const body = new FormData(form);
    if (isCaughtUp) body.set("done", "1");
    const key = `${body.get("stamp")} ${isCaughtUp}`;
    if (told.has(key)) return;
    told.add(key);
    // If it is lost, the same news is only offered again.
    fetch(form.action, { method: "POST", body, keepalive: true }).catch(() => told.delete(key));
  }

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (!target.matches("[data-news]")) return;
    if (isOpening) tell(false);
    isOpening = false;
  });
  for (const name of ["pointerdown", "keydown", "wheel"]) document.addEventListener(name, () => tell(false), { passive: true });
  document.addEventListener("click", ({ target }) => target.closest("[data-caught-up]") && tell(true));
  document.addEventListener("replay:ended", () => tell(true));
})();
