// In a practice the replay follows each move, and gives way to the next when it ends.
document.addEventListener("replay:ended", ({ target }) => {
  const LAST_LOOK = 900;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  setTimeout(() => location.replace(target.querySelector("[data-do=done]").href), LAST_LOOK);
});
