// "Try it" on the API's docs: sends the box as it stands and shows the reply.
for (const form of document.querySelectorAll("[data-api-call]")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { body, status, reply } = form.elements;
    let path = form.getAttribute("action");
    const query = new URLSearchParams();
    for (const { dataset, value } of form.querySelectorAll("[data-parameter]")) {
      const slot = `{${dataset.parameter}}`;
      if (path.includes(slot)) path = path.replace(slot, encodeURIComponent(value));
      else if (value) query.set(dataset.parameter, value);
    }
    try {
      const response = await fetch(`${path}?${query}`, { method: form.method, body: body?.value });
      reply.value = JSON.stringify(await response.json(), null, 2);
      reply.hidden = false;
      status.value = `Status ${response.status}`;
    } catch {
      status.value = "No reply could be read. Try again.";
    }
  });
}
