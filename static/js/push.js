// Says whether this browser can take pushed notices, and subscribes it.
(() => {
  const form = () => document.getElementById("push");
  const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const markOf = async ({ endpoint }) => hex(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint)));
  const current = async () => (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();

  function show(state) {
    for (const line of form().querySelectorAll("[data-push]")) line.hidden = line.dataset.push !== state;
    form().querySelector("[data-subscribe]").disabled = !["off", "failed"].includes(state);
    form().querySelector("[data-subscribe]").hidden = state === "on";
  }

  async function state() {
    if (!isSecureContext) return "insecure";
    // Only Apple's phones and tablets have `standalone`, and it is false until the site is installed.
    if (!("PushManager" in window && navigator.serviceWorker)) return navigator.standalone === false ? "uninstalled" : "unable";
    if (Notification.permission === "denied") return "blocked";
    const subscription = await current();
    return subscription && form().dataset.marks.includes(await markOf(subscription)) ? "on" : "off";
  }

  async function subscribe() {
    // First of all, since Safari asks only in answer to a tap.
    if ((await Notification.requestPermission()) !== "granted") return show(await state());
    show("asking");
    await navigator.serviceWorker.register(form().dataset.worker);
    const { pushManager } = await navigator.serviceWorker.ready;
    // One that the site does not know may be dead, another account's, or made for other keys.
    await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form().dataset.key });
    form().elements.subscription.value = JSON.stringify(subscription);
    show("off");
    form().requestSubmit();
  }

  const look = () => form() && state().then(show, () => show("unable"));
  document.addEventListener("click", ({ target }) => target.closest("[data-subscribe]") && subscribe().catch(() => show("failed")));
  document.addEventListener("htmx:afterSettle", ({ target }) => target.contains(form()) && look());
  look();
})();
