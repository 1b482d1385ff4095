// Asks first, for a button or a form with data-ask="The question?". data-ask-detail says what follows,
// and data-ask-yes labels the button that agrees, which otherwise repeats the one that was pressed.
(() => {
  const dialog = document.getElementById("ask");
  const part = (name) => document.getElementById(`ask-${name}`);
  let isAgreed = false;
  let goOn = null;

  function ask(event, asker, pressed, act) {
    if (isAgreed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const { ask: question, askDetail = "", askYes } = asker.dataset;
    part("question").textContent = question;
    part("detail").textContent = askDetail;
    part("yes").textContent = askYes ?? pressed?.textContent.trim() ?? "Yes";
    // It opens away from the finger, so that a second tap cannot answer it.
    dialog.classList.toggle("low", (pressed ?? asker).getBoundingClientRect().top < innerHeight / 2);
    // An update of the page may have given the control another meaning since.
    goOn = () => (asker.isConnected && asker.dataset.ask === question ? act() : null);
    dialog.showModal();
  }

  addEventListener("click", (event) => {
    const button = event.target.closest?.("button[data-ask]");
    const isStoppedAnyway = button?.type === "submit" && button.form?.noValidate === false && !button.formNoValidate && !button.form.checkValidity();
    if (button && !isStoppedAnyway) ask(event, button, button, () => button.click());
  }, { capture: true });

  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (form.matches("[data-ask]")) ask(event, form, submitter, () => form.requestSubmit(submitter));
  }, { capture: true });

  part("no").addEventListener("click", () => dialog.close());
  part("yes").addEventListener("click", () => {
    dialog.close();
    isAgreed = true;
    goOn();
    isAgreed = false;
  });
})();
