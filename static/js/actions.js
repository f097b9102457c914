// What every request shares: a key so that it acts once, and what happens to its form afterwards.

import { find, on, onHtmx, randomId } from "./dom.js";
import { clearRefusal, reasonFor, refuse } from "./refusals.js";

const RETRY_WITHIN_MS = 60_000;
const WITHOUT_SCRIPT = ["csrfmiddlewaretoken", "key", "next", "era", "since"];
// These report their own failures.
const SELF_REPORTING = ".field, #poll, #whole-log, #seen";

const sent = new WeakMap();
const underWay = new Set();
const unanswered = new Map();
let latest = null;

function describe(request) {
  const values = [...request.body].map(([name, value]) => [name, value.name ?? value, value.size]);
  return JSON.stringify([request.action, values]);
}

// A request keeps its key while it is the latest and under way, or for a minute after it got no answer.
function keyFor(asked) {
  const failed = unanswered.get(asked);
  if (failed && Date.now() - failed.at < RETRY_WITHIN_MS) return failed.key;
  return latest?.asked === asked ? latest.key : randomId();
}

onHtmx("config:request", (ctx) => {
  const { request } = ctx;
  for (const name of WITHOUT_SCRIPT) request.body.delete(name);
  if (request.method !== "POST" || ctx.sourceElement.matches(".field, #seen")) return;
  clearRefusal();
  const asked = describe(request);
  latest = { asked, key: keyFor(asked) };
  sent.set(ctx, latest);
  underWay.add(ctx);
  request.body.set("key", latest.key);
  // Emptied now, so that whoever types on does not add to what was sent.
  const box = boxOf(request.form);
  if (box && request.body.has(box.name)) box.value = "";
});

function boxOf(form) {
  return form?.matches("[data-reset]") ? find("input:not([type]), textarea", form) : null;
}

function handBackText({ form, body }) {
  const box = boxOf(form);
  if (box && body.has(box.name)) box.value = `${body.get(box.name)} ${box.value}`.trim();
}

export function isActing() {
  return underWay.size > 0;
}

onHtmx("finally:request", (ctx) => {
  const action = sent.get(ctx);
  if (!action) return;
  underWay.delete(ctx);
  if (!isAnswered(ctx) || ctx.response.status >= 400) handBackText(ctx.request);
  if (latest === action) latest = null;
  if (isAnswered(ctx)) unanswered.delete(action.asked);
  else unanswered.set(action.asked, { key: action.key, at: Date.now() });
});

export function isAnswered(ctx) {
  return ctx.text !== undefined && ctx.response.status < 500;
}

export function controlOf(ctx) {
  return ctx.request.submitter || ctx.sourceElement;
}

onHtmx("after:request", (ctx, event) => {
  const { status } = ctx.response;
  if (status < 400) {
    if (sent.has(ctx)) tidyAfter(ctx);
  } else if (!ctx.sourceElement.hasAttribute(`hx-status:${status}`)) {
    // A refusal is text that may quote what someone typed, so htmx must never read it as HTML.
    event.preventDefault();
    if (!ctx.sourceElement.matches(SELF_REPORTING)) refuse(controlOf(ctx), reasonFor(ctx));
  }
});

// Nobody asked for a request that an update set off, so its failure goes unsaid.
onHtmx("error", (ctx) => {
  const wasAskedFor = ctx.sourceElement.matches("a, button, form, [type=file]");
  if (wasAskedFor && !ctx.sourceElement.matches(SELF_REPORTING)) refuse(controlOf(ctx), reasonFor(ctx));
});

function tidyAfter(ctx) {
  const { form } = ctx.request;
  const hasTypedOn = boxOf(form)?.value;
  if (form?.matches("[data-reset]") && !hasTypedOn) form.reset();
  const adder = ctx.sourceElement.closest(".suggesting");
  if (!adder) return;
  if (ctx.sourceElement.matches(".suggestions *")) find("form", adder).reset();
  find(".suggestions", adder).replaceChildren();
}

// Enter in a box presses the button beside it. Forms with several boxes take no Enter otherwise.
// A message gets a new line from Shift and Enter, or from Enter on a phone, which has no Shift to hold.
on("keydown", (event) => {
  const isNewLine = event.shiftKey || matchMedia("(pointer: coarse)").matches;
  const button =
    event.target.matches(isNewLine ? ".adder > input" : ".adder > :is(input, textarea)") &&
    find(":scope > button", event.target.parentNode);
  if (event.key !== "Enter" || event.isComposing || !button) return;
  event.preventDefault();
  button.click();
});
