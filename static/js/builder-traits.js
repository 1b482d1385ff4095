// Moves to the top the traits that the server says suit the build, but never while the list is in sight.
(() => {
  const list = document.getElementById("trait-list");
  const [advice, again] = ["suited", "sort-traits"].map((id) => document.getElementById(id));
  const search = document.querySelector("[data-filter=trait-list]");
  const groups = [...list.querySelectorAll("[data-group]")];
  const rowsOf = (key) => list.querySelector(`[data-group=${key}] ul`);
  const rows = [...list.querySelectorAll("[data-home]")].sort((a, b) => a.dataset.filtered.localeCompare(b.dataset.filtered));
  let sortedBy = advice.dataset.suited;
  let wereOpen = null;

  function sort() {
    sortedBy = advice.dataset.suited;
    const reasons = new Map(Object.entries(JSON.parse(sortedBy)));
    const suited = [...reasons.keys()].flatMap((name) => rows.filter((row) => row.dataset.filtered === name));
    for (const row of new Set([...suited, ...rows])) {
      const reason = reasons.get(row.dataset.filtered) ?? "";
      row.querySelector(".reason").textContent = reason;
      rowsOf(row.querySelector("input").checked ? "held" : reason ? "suited" : row.dataset.home).append(row);
    }
    again.classList.add("invisible");
  }

  function catchUp() {
    const { top, bottom, height } = list.getBoundingClientRect();
    const isInUse = (height > 0 && bottom > 0 && top < innerHeight) || list.contains(document.activeElement);
    const isStale = advice.dataset.suited !== sortedBy;
    if (isStale && !isInUse) sort();
    else again.classList.toggle("invisible", !isStale);
  }

  new MutationObserver(catchUp).observe(advice, { attributeFilter: ["data-suited"] });
  new IntersectionObserver(catchUp).observe(list);
  again.addEventListener("click", () => {
    sort();
    list.scrollTop = 0;
    list.querySelector("details:has(li:not([hidden])) > summary")?.focus({ preventScroll: true });
  });

  search.addEventListener("input", () => {
    const isSearching = search.value.trim() !== "";
    if (isSearching) wereOpen ??= groups.filter((group) => group.open);
    if (wereOpen) groups.forEach((group) => (group.open = isSearching || wereOpen.includes(group) || Boolean(group.querySelector("input:checked"))));
    if (!isSearching) wereOpen = null;
  });
})();
