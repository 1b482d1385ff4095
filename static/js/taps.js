// Turns whatever sends a POST into a tap: a record of what was meant, which later updates of the page cannot alter.
window.Tap = (() => {
  const PAGE = { select: "#main", swap: "morph show:none" };
  const randomKey = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const inherited = (element, name) => {
    const holder = element.closest(`[${name}]`);
    return holder === element || !holder?.matches('[hx-disinherit="*"]') ? holder?.getAttribute(name) : undefined;
  };
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  // The element itself, or else whatever has taken its place or held it.
  const survivor = (elements) => elements.map((each) => (each.isConnected ? each : each.id && document.getElementById(each.id))).find(Boolean);
  const written = (value) => (value instanceof File ? `${value.name} ${value.size} ${value.lastModified}` : value);

  function fieldsOf(element, wanted = "*") {
    const form = element.form ?? element.closest("form");
    const fields = form ? new FormData(form) : new FormData();
    if (!form && element.matches("input[name], select[name], textarea[name]")) {
      for (const value of element.files ?? [element.value]) fields.append(element.name, value);
    }
    for (const [name, value] of Object.entries(element.closest("[hx-include]") ? htmx.values(element) : {})) {
      if (!fields.has(name)) [value].flat().forEach((each) => fields.append(name, each));
    }
    const named = wanted.replace(/^not /, "").split(",").map((name) => name.trim());
    const isWanted = (name) => wanted === "*" || named.includes(name) !== wanted.startsWith("not ");
    return [...fields].filter(([name, value]) => isWanted(name) && !(value instanceof File && !value.name));
  }

  return class Tap {
    key = randomKey();
    at = performance.now();

    // Without a target, it is a plain form, whose answer is another page.
    constructor(element, event, path, target) {
      this.control = event?.submitter ?? (element.matches("form") ? null : element);
      this.path = this.control?.getAttribute("formaction") || path || location.href;
      this.pressed = this.control?.matches("button[name]") ? [[this.control.name, this.control.value]] : [];
      this.label = this.control?.textContent.trim();
      this.place = event?.isTrusted && this.control?.matches("button:not([data-repeats])") && this.control.getBoundingClientRect();
      this.sources = lineage(element);
      this.targets = lineage(target ?? document.getElementById("main"));
      this.isPlain = !target;
      this.swapping = this.isPlain ? PAGE : { select: inherited(element, "hx-select"), swap: inherited(element, "hx-swap") };
      this.wanted = inherited(element, "hx-params");
      this.fields = fieldsOf(element, this.wanted);
      this.isUpload = this.fields.some(([, value]) => value instanceof File);
      // A form that saves itself is sent as it stands when its turn comes. Only its button is remembered.
      this.autosaved = !this.isUpload && element.closest("form[data-autosave]");
      this.isTyping = Boolean(this.autosaved) && !this.control;
    }

    get source() { return survivor(this.sources); }
    get target() { return survivor(this.targets); }

    get values() {
      const fields = this.autosaved ? fieldsOf(this.autosaved, this.wanted) : this.fields;
      return [...fields, ...this.pressed];
    }

    field(name) { return this.fields.find(([each]) => each === name)?.[1]; }

    // Where this tap would send `stale`, it sends `fresh`.
    renew(name, stale, fresh = randomKey()) {
      this.fields = this.fields.map((pair) => (pair[0] === name && pair[1] === stale ? [name, fresh] : pair));
    }

    pressesSameAs(other) {
      const isSameButton = this.control === other.control && this.label === other.label && Boolean(this.autosaved);
      return this.path === other.path && (isSameButton || String(this.pressed) === String(other.pressed));
    }

    repeats(other) {
      const meant = ({ fields }) => JSON.stringify(fields.filter(([name]) => !["once", "version", "pulse", "csrfmiddlewaretoken"].includes(name)).map((pair) => pair.map(written)));
      return this.pressesSameAs(other) && (Boolean(this.autosaved) || meant(this) === meant(other));
    }

    // The same form, filled in afresh.
    amends(other) { return this.sources[0] === other.sources[0] && this.pressesSameAs(other); }

    // The control on the page as it is now, which an update may have moved.
    get shownControl() {
      const [name, value] = this.pressed[0] ?? [];
      const isIt = (each) => each.isConnected && each.textContent.trim() === this.label && (!name || each.value === value);
      return this.control && [this.control, ...(name ? document.getElementsByName(name) : [])].find(isIt);
    }
  };
})();
