// The service worker. It shows a push, and opens the campaign when that is tapped. It controls no page.

addEventListener("push", (event) => {
  const { title, body, address } = event.data.json();
  const options = { body, data: address, tag: address, renotify: true, icon: "../icon.png" };
  event.waitUntil(registration.showNotification(title, options));
});

async function openCampaign(address) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => new URL(url).pathname.startsWith(address));
  return page ? page.focus() : clients.openWindow(address);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openCampaign(event.notification.data));
});
