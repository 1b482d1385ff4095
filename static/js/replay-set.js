// Draws a replay: a picture as the server describes it, and one beat's motion over it.
window.ReplaySet = (root) => {
  const SIDE = 32;
  const [LEAST_TILE, CLOSE_TILE, LARGEST_TILE] = [30, 44, 72];
  const part = (name) => root.querySelector(`.replay-${name}`);
  const [view, set, figures, trail] = ["view", "set", "figures", "trail"].map(part);
  const tokens = new Map();
  let drawn = { looks: {}, at: {} };
  let tile = CLOSE_TILE;

  function svg(tag, attributes = {}) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  }
  const placed = ([x, y]) => `translate(${x * SIDE}px, ${y * SIDE}px)`;
  const isGap = (at, next) => next && Math.abs(at[0] - next[0]) + Math.abs(at[1] - next[1]) > 1;

  // The whole map if it can be read so, else a close view that follows the action.
  function measure() {
    if (!drawn.size) return;
    const [across, down] = drawn.size;
    const whole = Math.floor(Math.min(view.clientWidth / across, view.clientHeight / down, LARGEST_TILE));
    tile = whole >= LEAST_TILE ? whole : CLOSE_TILE;
    Object.assign(set.style, { width: `${across * tile}px`, height: `${down * tile}px` });
  }
  new ResizeObserver(measure).observe(view);

  function follow(points, smooth) {
    if (!points.length) return;
    const scroll = (axis, now, room) => {
      const along = points.map((point) => point[axis] * tile);
      const [from, to] = [Math.min(...along) - tile, Math.max(...along) + 2 * tile];
      if (from >= now && to <= now + room) return now;
      return (to - from > room ? along.at(-1) + tile / 2 : (from + to) / 2) - room / 2;
    };
    const [left, top] = [scroll(0, view.scrollLeft, view.clientWidth), scroll(1, view.scrollTop, view.clientHeight)];
    view.scrollTo({ left, top, behavior: smooth ? "smooth" : "instant" });
  }

  function drawToken(id, look, time) {
    if (!tokens.has(id)) tokens.set(id, part("tokens").appendChild(svg("g", { class: "replay-token" })));
    const token = tokens.get(id);
    const from = token.querySelector(".token-bar")?.getAttribute("width");
    token.innerHTML = `<g>${look.svg}</g>`;
    const bar = token.querySelector(".token-bar");
    if (!(time && from && bar)) return;
    const to = bar.getAttribute("width");
    bar.appendChild(svg("animate", { attributeName: "width", from, to, dur: `${time / 2}ms`, begin: "indefinite" })).beginElement();
  }

  function drawFog(path, time) {
    const fog = part("fog");
    const [old, fresh] = [[...fog.children], fog.appendChild(svg("path", { d: path }))];
    fresh.animate({ opacity: [0, 1] }, time);
    for (const each of old) {
      if (time) each.animate({ opacity: [1, 0] }, time).onfinish = () => each.remove();
      else each.remove();
    }
  }

  function draw(picture, time = 0) {
    for (const motion of set.getAnimations({ subtree: true })) motion.finish();
    const was = drawn;
    drawn = picture;
    figures.replaceChildren();
    trail.removeAttribute("points");
    if (picture.defs !== was.defs) part("defs").innerHTML = picture.defs;
    if (picture.ground !== was.ground) {
      part("ground").innerHTML = picture.ground;
      part("fog").setAttribute("viewBox", `0 0 ${picture.size.join(" ")}`);
      part("cast").setAttribute("viewBox", `0 0 ${picture.size.map((tiles) => tiles * SIDE).join(" ")}`);
      measure();
    }
    if (picture.fog !== was.fog) drawFog(picture.fog, time);
    for (const [id, look] of Object.entries(picture.looks)) if (look.svg !== was.looks[id]?.svg) drawToken(id, look, time);
    for (const [id, token] of tokens) {
      const at = picture.at[id];
      token.classList.toggle("absent", !at);
      token.classList.remove("lying");
      if (at) token.style.transform = placed(at);
      if (time && !at !== !was.at[id]) token.animate({ opacity: at ? [0, 1] : [1, 1, 0] }, time * 0.8);
    }
  }

  function figure(text, [x, y], kind, time) {
    const half = Math.max(text.length * 4.2, SIDE / 2);
    const across = Math.min(Math.max((x + 0.5) * SIDE, half), drawn.size[0] * SIDE - half);
    const node = svg("text", { class: `replay-figure ${kind}`, x: across, y: y ? y * SIDE - 5 : SIDE + 9 });
    node.textContent = text;
    figures.append(node);
    node.animate({ opacity: [0, 1], transform: ["translateY(12px)", "none"] }, { duration: time / 4, easing: "ease-out" });
  }

  function walk(token, path, time, isLost) {
    const last = path.length - 1;
    // Where fog hides part of the way, the token jumps the gap.
    const frames = path.map((at, n) => ({ transform: placed(at), opacity: isLost && n === last ? 0 : 1, easing: isGap(at, path[n + 1]) ? "steps(1)" : "linear" }));
    token.animate(last ? frames : [{ ...frames[0], opacity: Number(isLost) }, frames[0]], time * 0.85);
  }

  function lunge(body, from, to, time) {
    const [x, y] = [0, 1].map((axis) => Math.sign(to[axis] - from[axis]) * 12);
    body.animate({ transform: ["none", `translate(${x}px, ${y}px)`, "none"], offset: [0, 0.35, 1] }, time / 3);
  }

  // A blow from afar leaves a dotted line, along which something flies.
  function shoot(from, to, time) {
    const [[x1, y1], [x2, y2]] = [from, to].map((point) => point.map((along) => (along + 0.5) * SIDE));
    const edge = SIDE / 2 / Math.hypot(x2 - x1, y2 - y1);
    const [x, y] = [(x2 - x1) * edge, (y2 - y1) * edge];
    const missile = svg("circle", { class: "replay-missile", r: 3.5 });
    figures.prepend(svg("line", { class: "replay-shot", x1: x1 + x, y1: y1 + y, x2: x2 - x, y2: y2 - y }), missile);
    if (time) missile.animate({ opacity: [1, 1], transform: [`translate(${x1}px, ${y1}px)`, `translate(${x2}px, ${y2}px)`] }, time / 6);
  }

  const shake = (by) => ({ transform: [0, by, -by, by / 2, 0].map((x) => `translateX(${x}px)`) });
  const REACTIONS = {
    miss: { transform: ["none", "translate(9px, -5px)", "none"] },
    hit: shake(3),
    harm: shake(3),
    crit: shake(7),
    level: { transform: [0, -9, 0, -9, 0].map((y) => `translateY(${y}px)`) },
    fall: { transform: ["none", "translateY(6px)"], filter: ["none", "grayscale(1)"] },
  };

  // With no time, it is a still picture of the beat.
  function perform(beat, before, after, time) {
    draw(before);
    draw(after, time);
    const where = (id) => after.at[id] ?? before.at[id];
    const [actor, subject] = [beat.unit, beat.target || (beat.isStrike ? "" : beat.unit)];
    const [token, spot] = [tokens.get(actor), beat.kind === "batter" ? beat.tiles[0] : where(subject)];
    if (token) part("tokens").append(token);
    if (beat.kind === "walk") trail.setAttribute("points", beat.tiles.map(([x, y]) => `${(x + 0.5) * SIDE},${(y + 0.5) * SIDE}`).join(" "));
    else {
      for (const [x, y] of [where(actor), spot, ...beat.tiles].filter(Boolean)) {
        figures.append(svg("rect", { class: `replay-ring ${beat.kind}`, x: x * SIDE, y: y * SIDE, width: SIDE, height: SIDE, rx: 4 }));
      }
    }
    const text = { crit: `Crit! ${beat.figure}`, fall: "Falls", batter: "", arrive: "Arrives" }[beat.kind] ?? beat.figure;
    if (text && spot) figure(text, spot, beat.kind, time);
    follow([where(actor), ...beat.tiles, spot].filter(Boolean), time > 0);
    const from = (beat.isStrike || beat.kind === "batter") && spot && where(actor);
    if (from && isGap(from, spot)) shoot(from, spot, time);
    if (!time) return void tokens.get(subject)?.classList.toggle("lying", beat.kind === "fall" && Boolean(spot));
    if (token && beat.kind === "walk" && beat.tiles.length) walk(token, beat.tiles, time, !after.at[actor]);
    if (from) lunge(token.firstChild, from, spot, time);
    const reaction = REACTIONS[beat.kind];
    if (reaction) tokens.get(subject)?.firstChild.animate(reaction, beat.kind === "fall" ? time * 0.8 : { duration: time / 3, delay: time / 10 });
    if (beat.kind === "crit") set.animate({ ...shake(5), filter: ["brightness(1.5)", "none"] }, { duration: time / 4, delay: time / 10 });
  }

  return { draw, perform, follow };
};
