// Narrows a list as its search box is typed in: at once by the letters, then by whatever else the compendium finds.
(() => {
  const PAUSE = 200;
  const plain = (text) => text.toLowerCase().replace(/['’]/g, "");
  let timer = null;

  function narrow(input, alsoNamed = []) {
    const words = plain(input.value).split(/\s+/);
    for (const row of document.getElementById(input.dataset.filter).querySelectorAll("[data-filtered]")) {
      const text = plain(row.textContent);
      row.hidden = !words.every((word) => text.includes(word)) && !alsoNamed.includes(row.dataset.filtered);
    }
  }

  async function widen(input) {
    const q = input.value;
    const answer = await fetch(`${document.body.dataset.compendium}?${new URLSearchParams({ q, names: "" })}`);
    const { names } = await answer.json();
    if (input.value === q) narrow(input, names);
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-filter]")) return;
    narrow(target);
    clearTimeout(timer);
    // Without a line, the letters have to do.
    if (target.value.trim()) timer = setTimeout(() => widen(target).catch(() => {}), PAUSE);
  });
})();
