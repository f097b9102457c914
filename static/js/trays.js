// Opens and closes the tray: the sheet that slides over the page.

import { controlOf } from "./actions.js";
import { find, on, onClick, onHtmx } from "./dom.js";
import { saveAll } from "./fields.js";
import { clearRefusal } from "./refusals.js";
import { refocus, regionOf } from "./updates.js";

const tray = find("#tray");
const body = find("#tray-body");
const closing = new WeakSet();

let openedFrom;
let pressedBackdrop = false;
// Once sent, a tray is not redrawn until the next input: what it shows may be gone, or it shows a refusal.
let isSent = false;

function isRedraw(ctx) {
  return ctx.sourceElement.id === "redraw";
}

async function closeTray() {
  if (!(await saveAll(tray))) return;
  tray.close();
  refocus(openedFrom);
}

onHtmx("config:request", (ctx, event) => {
  if (isRedraw(ctx) && isSent) event.preventDefault();
  const control = controlOf(ctx);
  if (ctx.request.method !== "POST" || control.closest(".field") || !tray.contains(control)) return;
  isSent = !control.closest("[data-stay]");
  if (isSent) closing.add(ctx);
});

// Ahead of the other listeners, so that a late redraw shows neither its tray nor its refusal.
function dropLateRedraw(event) {
  if (!isRedraw(event.detail.ctx) || (tray.open && !isSent)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("htmx:after:request", dropLateRedraw, { capture: true });

onHtmx("finally:request", (ctx) => {
  if (closing.has(ctx) && ctx.text !== undefined && ctx.response.status < 400) closeTray();
});

onHtmx("after:swap", (ctx) => {
  if (ctx.target !== body || !ctx.response) return;
  clearRefusal();
  if (ctx.swap === "innerMorph") return;
  isSent = false;
  if (!tray.open) {
    openedFrom = regionOf(ctx.sourceElement);
    tray.showModal();
  } else if (!tray.contains(document.activeElement)) {
    find(".close", tray).focus();
  }
  tray.scrollTop = 0;
});

// The server asks for this after making something that is still only a name.
on("open-tray", ({ detail }) => {
  htmx.ajax("GET", detail.address, { source: "#ask", target: body, swap: "innerHTML settle:0" });
});

tray.addEventListener("input", () => {
  isSent = false;
});

// The box for real dice takes the keyboard. A row of counts does not, as Enter would pick the first.
function focusRealDice({ target }) {
  if (target.id === "tray-real" && target.open) find("input, [tabindex]", target).focus();
}

tray.addEventListener("toggle", focusRealDice, { capture: true });

tray.addEventListener("cancel", (event) => {
  event.preventDefault();
  closeTray();
});

tray.addEventListener("close", () => {
  if (!tray.open) htmx.swap({ text: "", target: body, swap: "innerHTML", sourceElement: tray });
});

onClick("[data-close]", closeTray);

// On the click and not the press, or the rest of the tap would land on the page beneath.
tray.addEventListener("pointerdown", ({ target }) => {
  pressedBackdrop = target === tray;
});
tray.addEventListener("click", ({ target }) => target === tray && pressedBackdrop && closeTray());
