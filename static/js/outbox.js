// Every change goes out through here: one at a time, in the order of the taps, and again if the line drops.
// Each has a key by which the server knows it for a repeat. "outbox:change" tells the page how things stand.
window.Outbox = (() => {
  const SILENCE = 30_000; // with nothing moving either way, the line is taken for dead
  const SILENCE_AFTER_UPLOAD = 120_000;
  const PAUSES = [1000, 2000, 4000, 8000, 15_000];
  const UNREACHED = [0, 408, 502, 503, 504];
  const taps = [];
  let xhr = null;
  let misses = 0; // of the first tap
  let timer = null;
  let leavingBy = null;
  let showStall = null;
  let refusedAt = 0;

  function tell(more) {
    const detail = { taps: [...taps, ...(leavingBy ? [leavingBy] : [])], isStalled: misses > 0, ...more };
    document.dispatchEvent(new CustomEvent("outbox:change", { detail }));
  }

  function add(tap) {
    const waiting = taps.slice(xhr ? 1 : 0);
    const last = taps.at(-1) ?? leavingBy;
    const isRepeat = tap.isTyping ? waiting.some((other) => other.autosaved === tap.autosaved) : last && !last.isTyping && tap.repeats(last);
    const isBusy = !tap.isTyping && taps.some((other) => other.shownControl === tap.control && tap.control && tap.repeats(other));
    if (!isRepeat && !isBusy) {
      // Nobody can tell whether it is meant in place of the stuck one, or as well.
      const isUnclear = misses && !tap.autosaved && taps.some((other) => tap.amends(other));
      if (isUnclear) showStall("This form is waiting to be sent as you first filled it in. To send it as it is now instead, stop trying and tap again.");
      else taps.push(tap);
    }
    if (!(misses && tap.isTyping)) send();
    tell();
  }

  function send() {
    clearTimeout(timer);
    if (xhr || !taps.length) return;
    const [tap] = taps;
    const headers = { "Idempotency-Key": tap.key, ...(tap.isPlain && { "Akkad-Plain-Form": "true" }) };
    // htmx passes over a request while another from the same element is out.
    timer = setTimeout(send, PAUSES[0]);
    htmx.ajax("post", tap.path, { source: tap.source, target: tap.target, headers, ...tap.swapping }).catch(() => {});
  }

  function watch(tap) {
    let watchdog;
    const moved = (patience = SILENCE) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => xhr.abort(), patience);
    };
    xhr.timeout = 0;
    xhr.upload.addEventListener("progress", ({ loaded, total }) => {
      moved(tap.isUpload && loaded === total ? SILENCE_AFTER_UPLOAD : SILENCE);
      if (tap.isUpload) tell({ uploaded: loaded / total });
    });
    xhr.addEventListener("progress", () => moved());
    // Before htmx acts on the answer, which may be to leave the page.
    xhr.addEventListener("readystatechange", () => {
      if (xhr.readyState !== XMLHttpRequest.DONE || !xhr.getResponseHeader("HX-Redirect")) return;
      [leavingBy, taps.length] = [tap, 0];
      setTimeout(stay, SILENCE / 3);
    });
    xhr.addEventListener("loadend", () => {
      const answer = xhr;
      clearTimeout(watchdog);
      xhr = null;
      if (!taps.length && !answer.status) return; // called off
      if (UNREACHED.includes(answer.status) || answer.status === 401) stall(answer);
      else finish(tap, answer);
    });
    moved();
  }

  function stall(answer) {
    const isSignedOut = answer.status === 401;
    showStall = (more) => Failure.show(answer, { source: taps, retry: send, giveUp, more });
    if (isSignedOut) showStall("");
    else if (!misses) showStall("It is not saved yet, and will be sent as soon as the line is back.");
    if (!isSignedOut) timer = setTimeout(send, PAUSES[Math.min(misses, PAUSES.length - 1)]);
    misses += 1;
    tell();
  }

  function finish(tap, answer) {
    misses = 0;
    taps.shift();
    Failure.clear(taps);
    if (answer.status < 400 || isPage(answer)) {
      if (tap.at > refusedAt) Failure.clear(tap.path);
      handOn(tap);
    } else {
      // They may have counted on this one.
      const more = taps.some((each) => !each.isTyping) ? "What you tapped after it was not sent." : "";
      taps.splice(0, taps.length, ...taps.filter((each) => each.isTyping));
      refusedAt = performance.now();
      Failure.show(answer, { source: tap.path, retry: () => add(tap), more });
    }
    send();
    tell({ answered: tap });
  }

  // Taps made meanwhile carry the `once` that this one has spent, and the counts that it alone has moved on.
  function handOn(done) {
    for (const tap of taps) tap.renew("once", done.field("once"));
    for (const name of ["version", "pulse"]) {
      const next = String(Number(done.field(name)) + 1);
      const isOwnChange = [...document.getElementsByName(name)].some((field) => field.value === next);
      if (isOwnChange) for (const tap of taps) tap.renew(name, done.field(name), next);
    }
  }

  function giveUp() {
    [taps.length, misses] = [0, 0];
    xhr?.abort();
    tell();
  }

  function stay() {
    leavingBy = null;
    tell();
  }

  // A page of ours that explains an error, such as a lockout, is shown like any other.
  const isPage = (answer) => answer.status < 500 && answer.status >= 400 && answer.responseText.includes('<main id="main"');
  const isOurs = (headers) => Boolean(headers?.["Idempotency-Key"]);

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, path, target, triggeringEvent, etc } = event.detail;
    // A request that the next may replace is a preview, and changes nothing.
    if (verb !== "post" || isOurs(etc.headers) || elt.getAttribute("hx-sync") === "this:replace") return;
    if (triggeringEvent?.submitter?.getAttribute("formmethod") === "get") return;
    event.preventDefault();
    add(new Tap(elt, triggeringEvent, path, target));
  });

  addEventListener("submit", (event) => {
    const form = event.target;
    const method = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
    if (event.defaultPrevented || method !== "post" || form.matches("[data-download]")) return;
    event.preventDefault();
    add(new Tap(form, event, form.getAttribute("action")));
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!isOurs(detail.headers)) return;
    for (const name of new Set(detail.formData.keys())) detail.formData.delete(name);
    for (const [name, value] of taps[0].values) detail.formData.append(name, value);
    Object.assign(detail, { verb: "post", path: taps[0].path, errors: [] });
  }, { capture: true });

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (!isOurs(detail.requestConfig.headers)) return;
    clearTimeout(timer);
    ({ xhr } = detail);
    watch(taps[0]);
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    // htmx looks for the way to morph among the sender's ancestors, and an update may have cut it off from them.
    const sender = detail.requestConfig?.elt;
    if (sender && !sender.isConnected) sender.setAttribute("hx-ext", "morph");
    if (detail.xhr === xhr && detail.target.id === "main" && isPage(xhr)) detail.shouldSwap = true;
  });

  addEventListener("online", send);
  addEventListener("pageshow", stay);
  addEventListener("beforeunload", (event) => taps.length && event.preventDefault());

  return { get answering() { return xhr && taps[0]; } };
})();
