// The page on which a person chooses how this device calls them.

import { find } from "./dom.js";

const sound = find("#sound");
const form = find("#push");
const button = find("#subscribe");

sound.checked = !localStorage.silent;
sound.addEventListener("change", () => {
  if (sound.checked) localStorage.removeItem("silent");
  else localStorage.silent = "yes";
});

function refuse(text) {
  Object.assign(find("#push-refusal"), { textContent: text, hidden: false });
}

// The worker controls no page, so `serviceWorker.ready` would never settle.
async function activeWorker() {
  const registration = await navigator.serviceWorker.register(form.dataset.worker);
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") return refuse(form.dataset.blocked);
  const { pushManager } = await activeWorker();
  // One that is left over may be dead, or made for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
  const { endpoint, keys } = made.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.submit();
}

if (button && "PushManager" in window && "serviceWorker" in navigator) {
  button.disabled = false;
  button.addEventListener("click", async () => {
    button.disabled = true;
    await subscribe().catch(() => refuse(form.dataset.failed));
    button.disabled = false;
  });
}
