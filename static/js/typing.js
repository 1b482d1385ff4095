// An update in place keeps what was typed and not sent: in other forms, or while the answer was on its way.
// A field with data-kept stays even when sent; with data-kept="name", when a field of that name went with it.
(() => {
  const PASSING = ["csrfmiddlewaretoken", "once", "shown", "yielded", "version", "head", "pulse", "labels"];
  const isTick = (field) => ["checkbox", "radio"].includes(field.type);
  const fieldsOf = (form) => [...form.querySelectorAll("select[name]:not([multiple]), textarea[name], input[name]:not([type=hidden], [type=file])")];
  const shownIn = (form) => form.querySelector("[data-shown] [name=shown]");

  // The update may reuse an element for another form or field, so each is known by what it says.
  function byKey(elements, keyOf) {
    const found = new Map();
    for (const element of elements) {
      let key = keyOf(element);
      while (found.has(key)) key += "+";
      found.set(key, element);
    }
    return found;
  }
  const subject = (form) => [...form.querySelectorAll("[type=hidden]")].filter(({ name }) => !PASSING.includes(name)).map(({ name, value }) => `${name}=${value}`);
  const forms = () => byKey(document.querySelectorAll("form[method=post]"), (form) => form.getAttribute("id") || `${form.getAttribute("action")} ${subject(form)}`);
  const fields = (form) => byKey(fieldsOf(form), (field) => `${field.name} ${isTick(field) ? field.value : ""}`);

  function isEdited(field) {
    if (isTick(field)) return field.checked !== field.defaultChecked;
    if (!field.options) return field.value !== field.defaultValue;
    return field.selectedIndex !== Math.max(0, [...field.options].findLastIndex((option) => option.defaultSelected));
  }

  function wasSent(field, sent) {
    const isAmong = sent.getAll(field.name).includes(field.value);
    return isTick(field) ? isAmong === field.checked : isAmong;
  }

  function isKept(field, sent) {
    const { kept } = field.dataset;
    return kept === "" || (isEdited(field) && (!sent || !wasSent(field, sent) || sent.has(kept)));
  }

  function remember(target, { elt, formData }) {
    return [...forms()].filter(([, form]) => target.contains(form)).map(([key, form]) => {
      const sent = form.contains(elt) || elt.form === form ? formData : null;
      const kept = [...fields(form)].filter(([, field]) => isKept(field, sent));
      const typed = kept.map(([name, { value, checked, selectionStart, selectionEnd }]) => [name, { value, checked, selectionStart, selectionEnd }]);
      return { key, typed, shown: !sent && shownIn(form)?.value };
    });
  }

  function refill(field, { value, checked, selectionStart, selectionEnd }) {
    if (isTick(field)) field.checked = checked;
    else if (!field.options || [...field.options].some((option) => option.value === value)) field.value = value;
    if (field === document.activeElement && selectionStart != null) field.setSelectionRange(selectionStart, selectionEnd);
  }

  function restore(form, { typed, shown }) {
    const present = fields(form);
    const kept = typed.filter(([key]) => present.has(key));
    for (const [key, state] of kept) refill(present.get(key), state);
    if (!shown || !shownIn(form)) return;
    // A kept field still rests on what it first showed, or a clash in it would go unseen.
    const [before, now] = [shown, shownIn(form).value].map((text) => JSON.parse(text));
    for (const [key] of kept) now[present.get(key).name] = before[present.get(key).name] ?? now[present.get(key).name];
    shownIn(form).value = JSON.stringify(now);
  }

  let remembered = [];
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    remembered = detail.requestConfig ? remember(detail.target, detail.requestConfig).filter(({ typed }) => typed.length) : [];
  });
  document.addEventListener("htmx:afterSwap", () => {
    const present = remembered.length ? forms() : null;
    for (const memory of remembered.splice(0)) if (present.has(memory.key)) restore(present.get(memory.key), memory);
  });
})();
