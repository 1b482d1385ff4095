// Shows what the outbox is doing, and keeps its answers from getting under the user's fingers.
(() => {
  const NOTICED = 400; // a page that changes sooner than this has answered the tap; any later, it surprises
  const IMPATIENT = 1200; // a second tap this soon was meant for the first one's button
  const bar = document.getElementById("sending");
  const [words, progress] = bar.children;

  function mark(taps) {
    for (const control of document.querySelectorAll("[data-busy]")) {
      control.removeAttribute("data-busy");
      control.removeAttribute("aria-busy");
    }
    for (const control of taps.map((tap) => tap.shownControl).filter(Boolean)) {
      control.setAttribute("data-busy", "");
      control.setAttribute("aria-busy", "true");
    }
  }

  // Something else may now lie where the button was.
  function shield({ place, at }) {
    const waited = performance.now() - at;
    if (!place || waited < NOTICED) return;
    const cover = Object.assign(document.createElement("div"), { className: "tap-shield" });
    for (const side of ["left", "top", "width", "height"]) cover.style[side] = `${place[side]}px`;
    document.body.append(cover);
    setTimeout(() => cover.remove(), Math.max(NOTICED, IMPATIENT - waited));
  }

  let waiting = [];
  document.addEventListener("outbox:change", ({ detail: { taps, isStalled, uploaded, answered } }) => {
    mark((waiting = taps));
    if (answered) shield(answered);
    const isUploading = Boolean(taps[0]?.isUpload) && (!isStalled || uploaded !== undefined);
    if (uploaded !== undefined || !isUploading) progress.value = uploaded ?? 0;
    const upload = progress.value < 1 ? "Uploading…" : "Uploaded. The server is reading it…";
    const text = isUploading ? upload : isStalled ? "Not saved yet. Keep this page open." : "Sending…";
    if (words.textContent !== text) words.textContent = text;
    progress.hidden = !isUploading;
    bar.dataset.state = !taps.length ? "idle" : isUploading ? "uploading" : isStalled ? "stalled" : taps.every((tap) => tap.isTyping) ? "typing" : "sending";
  });
  document.addEventListener("htmx:afterSettle", () => mark(waiting));

  // An answer knows nothing of a search made since the tap, so the search stays and is made again.
  const searchedAt = new WeakMap();
  document.addEventListener("input", ({ target }) => target.closest("form[hx-get]") && searchedAt.set(target.form, performance.now()));
  const { callbacks } = Idiomorph.defaults;
  const mayUpdate = callbacks.beforeAttributeUpdated;
  callbacks.beforeAttributeUpdated = (name, node, ...more) => {
    const isNewer = ["value", "checked", "selected"].includes(name) && searchedAt.get(node.form) > Outbox.answering?.at;
    return !isNewer && mayUpdate(name, node, ...more);
  };
  document.addEventListener("outbox:change", ({ detail: { answered } }) => {
    for (const form of document.forms) if (searchedAt.get(form) > answered?.at) htmx.trigger(form, "submit");
  });

  // No update moves the box that is being typed in.
  let pinned = null;
  document.addEventListener("htmx:beforeSwap", () => {
    const box = document.activeElement;
    pinned = box.matches("textarea, input:read-write") && { box, top: box.getBoundingClientRect().top };
  });
  document.addEventListener("htmx:afterSwap", () => {
    if (pinned?.box === document.activeElement) scrollBy({ top: pinned.box.getBoundingClientRect().top - pinned.top, behavior: "instant" });
  });
})();
