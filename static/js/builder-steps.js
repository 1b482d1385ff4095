// On a phone the builder shows one step at a time: the one that holds whatever the address points to.
// So links, the back button and a reload need nothing more, and hidden steps are still part of the form.
(() => {
  const form = document.getElementById("builder");
  const [nav, turning, back, next, send] = ["steps", "turning", "step-back", "step-next", "step-send"].map((id) => document.getElementById(id));
  const links = [...nav.querySelectorAll("a")];
  const stages = links.map((link) => document.getElementById(link.hash.slice(1)));
  const stageOf = (element) => stages.find((stage) => stage.contains(element));
  const pointedAt = () => document.getElementById(location.hash.slice(1));
  const isStepped = () => nav.offsetParent !== null;

  function lead(button, link, word) {
    button.hidden = !link;
    if (link) [button.href, button.textContent] = [link.hash, `${word}: ${link.textContent}`];
  }

  function show(stage) {
    const place = stages.indexOf(stage);
    stages.forEach((each) => each.classList.toggle("elsewhere", each !== stage));
    links.forEach((link, index) => (index === place ? link.setAttribute("aria-current", "step") : link.removeAttribute("aria-current")));
    lead(back, links[place - 1], "Back");
    lead(next, links[place + 1], "Next");
    send.hidden = !next.hidden;
  }

  function follow() {
    const target = pointedAt();
    const stage = location.hash ? stageOf(target) : stages[0];
    if (!stage) return;
    show(stage);
    if (!isStepped() || !target) return;
    const isWhole = target === stage;
    const focused = isWhole ? stage.querySelector("h2") : target;
    if (focused.tabIndex < 0) focused.tabIndex = -1;
    focused.focus({ preventScroll: true });
    if (isWhole) scrollTo({ top: scrollY + form.getBoundingClientRect().top, behavior: "instant" });
    else target.scrollIntoView({ behavior: "instant" });
  }

  // On a slow line someone may be typing further down before this script has come.
  const begun = stageOf(document.activeElement);
  turning.hidden = false;
  show(begun ?? stages[0]);
  if (!begun) follow();
  addEventListener("hashchange", follow);
  // A wide window that is narrowed, or a tablet that is turned, stays where its reader was.
  form.addEventListener("focusin", ({ target }) => !isStepped() && stageOf(target) && show(stageOf(target)));
  // The browser announces no change for a link to where the address already points.
  document.addEventListener("click", (event) => {
    if (event.target.closest("a[href^='#']")?.hash !== location.hash || !isStepped() || !stageOf(pointedAt())) return;
    event.preventDefault();
    follow();
  });

  send.addEventListener("click", () => {
    const toggle = form.querySelector(".summary-toggle");
    toggle.setAttribute("aria-expanded", true);
    toggle.focus();
  });
})();
