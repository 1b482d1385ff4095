// Plays a reel: pieces of beats, each of which says what changes in the picture. The server has decided all of it.
(() => {
  const root = document.getElementById("replay");
  const SPEEDS = [1, 2, 4, 0.5];
  const BEATS_AHEAD = 25;
  const KEYS = { " ": "toggle", ArrowLeft: "back", ArrowRight: "step", s: "speed", n: "skip" };
  const stills = matchMedia("(prefers-reduced-motion: reduce)");
  const set = ReplaySet(root);
  const [words, banner, phase, slider] = ["words", "banner", "phase", "place"].map((name) => root.querySelector(`.replay-${name}`));
  const button = (name) => root.querySelector(`[data-do="${name}"]`);

  const beats = []; // each with the picture before it and after it
  const cast = {};
  let [opening, closing, loading, timer] = [];
  let corners = [];
  let following = root.dataset.reel;
  let [place, speed, isPlaying, turn] = [-1, 1, false, 0];

  const changed = (picture, change) => ({ ...picture, ...change, looks: { ...picture.looks, ...change.looks }, at: { ...picture.at, ...change.at } });

  function splice(piece) {
    following = piece.following;
    if (!piece.opening) return (root.dataset.ending = piece.notice ?? "");
    Object.assign(cast, piece.cast);
    let picture = changed({ defs: piece.defs }, piece.opening);
    opening ??= picture;
    for (const beat of piece.beats) {
      const [before, after] = [picture, (picture = changed(picture, beat.change))];
      beats.push({ ...beat, before, after, isStrike: ["miss", "hit", "crit"].includes(beat.kind) });
    }
    closing = changed(picture, piece.closing);
    slider.max = beats.length;
  }

  function load() {
    loading ??= fetch(following, { redirect: "error", signal: AbortSignal.timeout(30000) })
      .then((response) => (response.ok ? response.json() : Promise.reject(response)))
      .then(splice)
      .finally(() => (loading = null));
    return loading;
  }

  function corner(node, id, beat, time) {
    node.replaceChildren();
    if (!cast[id]) return;
    node.innerHTML = cast[id].face;
    const [was, now] = [beat.before.looks[id], beat.after.looks[id]];
    if (!(now?.most && ["miss", "hit", "crit", "harm", "heal", "fall"].includes(beat.kind))) return;
    node.insertAdjacentHTML("beforeend", '<span class="vit-bar"><span></span></span><b></b>');
    const widths = [was ?? now, now].map(({ vit }) => `${(100 * vit) / now.most}%`);
    const bar = node.querySelector(".vit-bar > span");
    bar.style.width = widths[1];
    bar.animate({ width: widths }, time / 2);
    node.lastChild.textContent = `${now.vit}/${now.most}`;
  }

  function caption(beat, time = 0) {
    root.dataset.beat = beat.kind;
    words.innerHTML = `<div>${beat.html}</div>`;
    const speaker = beat.speaker ?? (beat.kind === "prose" && cast[beat.unit]?.name);
    if (speaker) words.prepend(Object.assign(document.createElement("b"), { textContent: `${speaker} ` }));
    words.scrollTop = 0;
    // In a fight each keeps its corner, whoever strikes.
    if (!(beat.isStrike && corners[0] === beat.target && corners[1] === beat.unit)) corners = [beat.unit, beat.target];
    root.querySelectorAll(".replay-corner").forEach((node, n) => corner(node, corners[n], beat, time));
    banner.hidden = beat.kind !== "phase";
    phase.textContent = (beat.after ?? closing)?.phase ?? "";
    banner.textContent = banner.hidden ? "" : phase.textContent;
    slider.value = place;
  }

  function setPlaying(now) {
    isPlaying = now;
    clearTimeout(timer);
    button("toggle").textContent = isPlaying ? "Pause" : root.dataset.beat === "end" ? "Again" : "Play";
  }

  function finish() {
    place = beats.length;
    if (closing) set.draw(closing);
    caption({ kind: "end", html: "" });
    words.textContent = root.dataset.ending || (beats.length ? "That is all so far." : "There is nothing to play yet.");
    setPlaying(false);
    if (!root.dataset.ending) root.dispatchEvent(new Event("replay:ended", { bubbles: true }));
  }

  // `find` gives the beat to show, from those that have come. A later call overtakes one that waits for a piece.
  async function show(find, isStill = false) {
    const own = ++turn;
    clearTimeout(timer);
    try {
      while (find() >= beats.length && following) await load();
    } catch (error) {
      if (own !== turn) return;
      setPlaying(false);
      words.textContent = error.status === 404 ? "This replay is no longer here." : "The replay could not be loaded. Check the connection, and press Play.";
      return;
    }
    if (own !== turn) return;
    place = find();
    if (place >= beats.length) return finish();
    const beat = beats[place];
    const time = isStill || stills.matches ? 0 : beat.length / speed;
    set.perform(beat, beat.before, beat.after, time);
    caption(beat, time);
    setPlaying(isPlaying);
    if (isPlaying) timer = setTimeout(next, beat.length / speed);
    if (following && beats.length - place < BEATS_AHEAD) load().catch(() => {}); // tried again when it is needed
  }
  const next = () => show(() => place + 1);

  const actions = {
    toggle() {
      if (root.dataset.beat === "end") place = -1;
      setPlaying(!isPlaying);
      if (isPlaying) next();
    },
    step() {
      setPlaying(false);
      next();
    },
    back() {
      setPlaying(false);
      show(() => Math.max(place - 1, 0), true);
    },
    speed() {
      speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
      button("speed").lastChild.textContent = `${speed === 0.5 ? "½" : speed}×`;
    },
    skip() {
      show(() => {
        const found = beats.findIndex(({ kind }, n) => n > place && kind === "phase");
        return found < 0 ? beats.length : found;
      });
    },
  };

  root.addEventListener("click", ({ target }) => actions[target.closest("[data-do]")?.dataset.do]?.());
  slider.addEventListener("input", () => {
    const wanted = slider.valueAsNumber;
    setPlaying(false);
    show(() => wanted, true);
  });
  document.addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const isOurs = target === document.body || root.contains(target);
    const action = KEYS[key] ?? KEYS[key.toLowerCase()];
    if (!action || !isOurs || altKey || ctrlKey || metaKey || (key === " " && target.matches("button"))) return;
    event.preventDefault();
    actions[action]();
  });
  document.addEventListener("visibilitychange", () => document.hidden && setPlaying(false));

  root.scrollIntoView({ block: "nearest", behavior: "instant" });
  setPlaying(!stills.matches && !document.hidden);
  next().then(() => opening && !beats[0]?.unit && set.follow(Object.values(opening.at).slice(0, 1), false));
})();
