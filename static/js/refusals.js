// Says why something did not work, beside the control that was used.

import { find, on, page } from "./dom.js";

const MARGIN = 8;
const NAVIGATION_HEIGHT = 80;

export function refuse(control, text) {
  clearRefusal();
  const note = document.createElement("p");
  Object.assign(note, { id: "refusal", className: "refusal", role: "alert", textContent: text });
  if (find("#tray[open]")) {
    (find("#tray .go") || find("#tray-body")).prepend(note);
    note.scrollIntoView({ block: "nearest" });
  } else {
    floatBeside(control, note);
  }
}

// Outside the regions, where no update can sweep it away.
function floatBeside(control, note) {
  document.body.append(note);
  const box = control.getBoundingClientRect();
  const fitsBelow = box.bottom + note.offsetHeight + NAVIGATION_HEIGHT < innerHeight;
  const top = fitsBelow ? box.bottom + MARGIN : box.top - note.offsetHeight - MARGIN;
  const left = Math.min(box.left, innerWidth - note.offsetWidth - MARGIN);
  note.style.top = `${Math.max(MARGIN, Math.min(top, innerHeight - note.offsetHeight - MARGIN))}px`;
  note.style.left = `${Math.max(MARGIN, left)}px`;
}

export function clearRefusal() {
  find("#refusal")?.remove();
}

// Inkhorn refuses in plain text. Anything else is a proxy's page, or no answer at all.
export function reasonFor(ctx) {
  const isOurs = ctx.response?.headers.get("Content-Type")?.startsWith("text/plain");
  return (isOurs && ctx.text) || page.unreachable;
}

// Before a file that is too large has spent minutes on its way.
function checkSize(event) {
  const input = event.target;
  if (!input.matches("[type=file][data-most]")) return;
  const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
  if (size <= Number(input.dataset.most)) return;
  event.stopImmediatePropagation();
  input.value = "";
  refuse(input, input.dataset.tooLarge);
}

addEventListener("change", checkSize, { capture: true });
on("pointerdown", () => find("body > #refusal")?.remove());
