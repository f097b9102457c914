// A box on a track shows its new state as it is tapped, and goes back if the server does not agree.
import { controlOf } from "./actions.js";
import { on, onHtmx } from "./dom.js";

// By box: how many requests are under way, what was tapped, and what the server last said.
const pending = new Map();
const boxOf = new WeakMap();

function stateOf(box) {
  return box.getAttribute("aria-checked") === "true";
}

function show(box, isOn) {
  box.setAttribute("aria-checked", isOn);
  if (box.name === "on") box.value = !isOn;
}

onHtmx("config:request", (ctx) => {
  const box = controlOf(ctx);
  if (!box.matches(".mark")) return;
  const entry = pending.get(box) ?? { requests: 0, told: stateOf(box) };
  entry.requests += 1;
  entry.wanted = !stateOf(box);
  entry.isHeld = true;
  pending.set(box, entry);
  boxOf.set(ctx, box);
  show(box, entry.wanted);
});

onHtmx("finally:request", (ctx) => {
  const box = boxOf.get(ctx);
  if (!box) return;
  const entry = pending.get(box);
  entry.requests -= 1;
  if (entry.requests > 0) return;
  pending.delete(box);
  show(box, entry.told);
});

// An update that arrives meanwhile may not know of the tap yet. Once one does, the server has the last word.
function holdTapped(box, { newNode }) {
  const entry = pending.get(box);
  if (!entry) return;
  entry.told = stateOf(newNode);
  if (entry.told === entry.wanted && entry.requests === 1) entry.isHeld = false;
  if (entry.isHeld) show(newNode, entry.wanted);
}

on("DOMContentLoaded", () => htmx.registerExtension("hold-tapped-marks", { htmx_before_morph_node: holdTapped }));
