// "Try it" on the API's docs: sends the box as it stands and shows the reply.
for (const form of document.querySelectorAll("[data-api-call]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { body, status, reply } = form.elements;
    try {
      const response = await fetch(form.action, { method: form.method, body: body?.value });
      reply.value = JSON.stringify(await response.json(), null, 2);
      reply.hidden = false;
      status.value = `Status ${response.status}`;
    } catch {
      status.value = "No reply could be read. Try again.";
    }
  });
}
