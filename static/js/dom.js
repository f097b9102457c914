// Shorthands that the other modules share. They only improve forms and links that already work, and hold no game's rules.

// What the server tells the script: addresses, and messages in the reader's language.
export const page = document.body.dataset;

export function find(selector, root = document) {
  return root.querySelector(selector);
}

export function findAll(selector, root = document) {
  return [...root.querySelectorAll(selector)];
}

export function on(name, handler, options) {
  document.addEventListener(name, handler, options);
}

// Gives the handler htmx's description of the request.
export function onHtmx(name, handler) {
  on(`htmx:${name}`, (event) => {
    if (event.detail.ctx) handler(event.detail.ctx, event);
  });
}

export function onClick(selector, handler) {
  on("click", (event) => {
    const control = event.target.closest(selector);
    if (control) handler(control, event);
  });
}

// Plain HTTP on a home network has no crypto.randomUUID.
export function randomId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
