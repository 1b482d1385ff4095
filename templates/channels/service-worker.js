{% load static %}// Shows a pushed notice and opens its page. It handles no fetch, so no page is ever kept on the device.
self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const pictures = { icon: "{% static 'icons/192.png' %}", badge: "{% static 'icons/badge.png' %}" };
  event.waitUntil(self.registration.showNotification(title, { body, tag, data: { url }, ...pictures }));
});

// A page that is open elsewhere on the site is left alone, since it may hold something half typed.
async function open(path) {
  const url = new URL(path, location.origin).href;
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find((page) => page.url === url)?.focus() ?? clients.openWindow(url);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.url));
});
