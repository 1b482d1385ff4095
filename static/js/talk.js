// On a phone the table talk is below the map, so the button that leads to it counts the remarks.
document.addEventListener("htmx:afterSettle", () => {
  const said = Number(document.getElementById("talking")?.dataset.said);
  document.querySelector("[data-opens=talk] .tag")?.replaceChildren(said || "");
});
