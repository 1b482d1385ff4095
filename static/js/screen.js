// The battle's screen: it keeps the map clear of the sheet, and the view the same from page to page.
window.Stage = (() => {
  const TOUCHABLE = 36;
  const AMPLE = 44;
  const LEGIBLE = 26;
  const ROOMY = 64;
  const USUAL_SHEET = 240;
  const root = document.documentElement.style;
  const theatre = () => document.querySelector(".theatre");
  const board = () => document.getElementById("board");
  const { battle } = theatre().dataset;
  const isSmall = matchMedia("(max-width: 991px)");
  const isPhone = matchMedia("(max-width: 559px), (max-width: 991px) and (min-height: 501px)"); // the sheet lies over the map

  // Storage may be closed or full, and nothing kept there matters much.
  function kept(name, value) {
    try {
      if (value !== undefined) sessionStorage.setItem(`${battle} ${name}`, JSON.stringify(value));
      return JSON.parse(sessionStorage.getItem(`${battle} ${name}`));
    } catch {
      return null;
    }
  }

  // What the server says of the page as it was last drawn.
  const scene = () => JSON.parse(document.getElementById("wire").dataset.scene);

  // Calls `use` with the JSON at the address that `address` gives, afresh whenever that changes, and with null meanwhile.
  function follow(address, use) {
    let wanted = null;
    async function look() {
      const url = address();
      if (url === wanted) return;
      wanted = url;
      use(null);
      const answer = url && (await fetch(url, { headers: { "HX-Request": "true" } }).then((each) => each.status === 200 && each.json()).catch(() => null));
      if (url !== wanted) return;
      if (answer) use(answer);
      else wanted = null; // the next answer of any kind brings another try
    }
    document.addEventListener("htmx:afterRequest", look);
    look();
  }

  // The room under the map never shrinks, or the map would slide from under a finger.
  let tallest = USUAL_SHEET;
  function measure() {
    const sheet = isPhone.matches ? document.getElementById("sheet").offsetHeight : 0;
    tallest = Math.max(tallest, sheet);
    root.setProperty("--above", `${theatre().getBoundingClientRect().top + scrollY}px`);
    root.setProperty("--sheet", `${sheet}px`);
    root.setProperty("--tallest-sheet", `${tallest}px`);
    root.setProperty("--columns", board().querySelector(".board-columns").childElementCount);
  }
  // The line of news comes late, and must not push the map from under a finger either.
  let [news, isTouched] = [0, false];
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => (isTouched = true), { once: true, passive: true });
  function makeWay() {
    const { offsetHeight } = document.querySelector(".news");
    if (offsetHeight !== news && !isPhone.matches && board().matches("[data-zoom~=whole]")) Camera.fit(board());
    else board().querySelector(".board-frame").scrollTop += offsetHeight - news;
    // Nor may it cover the unit that the page opened on.
    if (offsetHeight > news && focus && !isTouched && !before?.isHeld) Camera.show(board(), focus);
    news = offsetHeight;
  }
  const [sizes, heights] = [new ResizeObserver(() => requestAnimationFrame(measure)), new ResizeObserver(makeWay)];
  function watch() {
    for (const each of [document.body, document.getElementById("sheet")]) sizes.observe(each);
    heights.observe(document.querySelector(".news"));
  }
  document.addEventListener("htmx:afterSettle", watch);
  watch();
  measure();

  const before = kept("view");
  const focus = scene().focus && Board.named(board(), scene().focus);
  if (before?.width === innerWidth) Camera.restore(board(), before);
  else {
    const [across, down] = Camera.fits(board());
    const side = isSmall.matches ? Math.max(across, Math.min(down, AMPLE), TOUCHABLE) : Math.max(Math.min(across, down), Math.min(across, TOUCHABLE), LEGIBLE);
    Camera.zoom(board(), Math.min(side, ROOMY));
  }
  if (focus) {
    if (!before?.isHeld) Camera.show(board(), focus, { centre: before?.width !== innerWidth });
    Board.point(board(), focus);
  }
  // After a tap on a unit the next tap is already on its way, so the map must not move at all.
  let isHeld = false;
  addEventListener("pagehide", () => kept("view", { ...Camera.remember(board()), width: innerWidth, isHeld }));

  function go(url) {
    isHeld = true;
    location.assign(url);
  }

  // The sheet may have been drawn up over the map.
  document.addEventListener("focusin", ({ target }) => isPhone.matches && target.closest(".stage") && scrollTo({ top: 0, behavior: "instant" }));

  // The tap that closes the menu must not press what lies under it, which may be Resolve.
  let isClosing = false;
  document.addEventListener("pointerdown", ({ target }) => (isClosing = !target.closest("#ways, [popovertarget]") && document.getElementById("ways").matches(":popover-open")));
  addEventListener("click", (event) => {
    if (isClosing && event.detail) {
      event.preventDefault();
      event.stopPropagation();
    }
    isClosing = false;
  }, { capture: true });

  // Once the sheet has gone off the top, a button leads back.
  const wayBack = () => (document.getElementById("to-map").hidden = scrollY < innerHeight * 0.8);
  addEventListener("scroll", wayBack, { passive: true });

  // Unlike a link to a fragment, this leaves no step in the browser's history.
  document.addEventListener("click", ({ target }) => {
    const part = document.getElementById(target.closest("[data-opens]")?.dataset.opens);
    if (!part) return;
    if (part.matches("details")) part.open = true;
    part.scrollIntoView({ block: part.matches("textarea") ? "center" : "start" });
    (part.querySelector(":scope > summary") ?? part).focus({ preventScroll: true });
  });

  return { board, scene, kept, follow, go };
})();
