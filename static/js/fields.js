// Fields that save themselves. From the first keystroke until the server has the last, a field has a draft.
// Each save names its draft and counts up, so the server knows its own earlier save from someone else's edit.

import { isAnswered } from "./actions.js";
import { find, findAll, on, onHtmx, page, randomId } from "./dom.js";
import { forgetDraft, keepDraft, keptDraft } from "./drafts.js";
import { reasonFor } from "./refusals.js";

const RETRY_MS = 3000;
const TOO_MANY_REQUESTS = 429;
const CONFLICT = 409;

export const drafts = new Map();
const saves = new WeakMap();
const underWay = new Map();
const textBeforeEdit = new WeakMap();

function isText(form) {
  return form.matches(".is-prose, .is-line");
}

function report(form, text, failed = false) {
  const status = find(".status", form);
  status.textContent = text;
  status.classList.toggle("failed", failed);
}

function newDraft(form) {
  const about = { address: form.getAttribute("action"), field: form.elements.field.value, title: form.dataset.title };
  return { id: randomId(), count: 0, base: textBeforeEdit.get(form), ...about };
}

export function noteEdit(form) {
  const draft = drafts.get(form) ?? newDraft(form);
  draft.count += 1;
  drafts.set(form, draft);
  if (!isText(form)) return;
  draft.text = form.elements.value.value;
  draft.seen = form.elements.seen.value;
  keepDraft(draft);
}

export function dropDraft(form) {
  const draft = drafts.get(form);
  drafts.delete(form);
  // Another tab may have typed on in the same draft.
  if (draft && !(keptDraft(draft.id)?.count > draft.count)) forgetDraft(draft.id);
}

export function hasConflict(form) {
  return Boolean(find(".conflict > *", form));
}

export function save(form) {
  htmx.trigger(form, "save", {}, false);
}

// Resolves to whether it is safe to go on. Someone who has been told of a failure may go on at the second try.
export async function saveAll(root) {
  const wasTold = Boolean(find(".status.failed", root));
  const unsaved = () => [...drafts.keys()].filter((form) => root.contains(form));
  unsaved().forEach(save);
  if (!wasTold) await Promise.all(unsaved().map((form) => underWay.get(form)?.finished));
  return wasTold || unsaved().length === 0;
}

// Ahead of htmx, whose trigger may send at once.
function onInput({ target }) {
  const form = target.closest("form.field");
  if (!form) return;
  noteEdit(form);
  if (!hasConflict(form)) report(form, "");
}

on("input", onInput, { capture: true });
on("beforeinput", ({ target }) => target.form && textBeforeEdit.set(target.form, target.value));

onHtmx("config:request", (ctx, event) => {
  const form = ctx.sourceElement;
  if (!form.matches("form.field")) return;
  const draft = drafts.get(form);
  if (!draft || hasConflict(form) || underWay.get(form)?.count === draft.count) {
    event.preventDefault();
    return;
  }
  const attempt = { count: draft.count, text: draft.text };
  attempt.finished = new Promise((resolve) => {
    attempt.finish = resolve;
  });
  underWay.set(form, attempt);
  saves.set(ctx, attempt);
  ctx.request.body.set("draft", draft.id);
  ctx.request.body.set("number", draft.count);
  report(form, page.saving);
});

function onSaved(form, attempt, version) {
  form.elements.seen.value = version;
  const draft = drafts.get(form);
  if (draft?.count > attempt.count) {
    draft.seen = version;
    draft.base = attempt.text;
    if (isText(form)) keepDraft(draft);
    return;
  }
  dropDraft(form);
  report(form, page.saved);
  htmx.trigger(form, "field-saved");
}

// Before the reply's update is swapped in, which must find the field clean.
onHtmx("after:request", (ctx) => {
  const version = ctx.response.headers.get("Inkhorn-Version");
  if (saves.has(ctx) && version) onSaved(ctx.sourceElement, saves.get(ctx), version);
});

function onFailed(form, ctx) {
  const status = ctx.response?.status;
  report(form, status === CONFLICT ? page.unsaved : `${page.unsaved}. ${reasonFor(ctx)}`, true);
  if (!isAnswered(ctx) || status === TOO_MANY_REQUESTS) setTimeout(save, RETRY_MS, form);
}

onHtmx("finally:request", (ctx) => {
  const form = ctx.sourceElement;
  const attempt = saves.get(ctx);
  if (!attempt) return;
  if (underWay.get(form) === attempt) underWay.delete(form);
  const isSaved = ctx.text !== undefined && ctx.response.headers.has("Inkhorn-Version");
  if (!isSaved && drafts.has(form)) onFailed(form, ctx);
  attempt.finish();
});

addEventListener("online", () => saveAll(document));
on("visibilitychange", () => document.hidden && saveAll(document));

addEventListener("beforeunload", (event) => {
  const isAtRisk = ([form, draft]) => form.isConnected && keptDraft(draft.id)?.count !== draft.count;
  if ([...drafts].some(isAtRisk)) event.preventDefault();
});

// An update leaves a field alone while it has a draft, or when nothing in it has changed.
function mayRedrawField(form, fresh) {
  find("label[for]", form)?.replaceChildren(find("label[for]", fresh).textContent);
  if (drafts.has(form) || form.elements.seen.value === fresh.elements.seen.value) return false;
  // A morph passes over a control that has the focus or has been touched, so set those here.
  const controls = findAll("[name=value]", fresh);
  findAll("[name=value]", form).forEach((control, index) => {
    control.value = controls[index].value;
    control.checked = controls[index].checked;
  });
  return true;
}

function mayRedrawAttribute(element, name) {
  if (name === "tabindex") return element !== document.activeElement;
  // In a tray the player's fingers are ahead of the server's echo.
  return !(name === "value" && element.matches("#tray form:not(.field) input:is([type=number], :not([type]))"));
}

on("DOMContentLoaded", () => {
  htmx.registerExtension("keep-what-is-typed", {
    htmx_before_morph_node: (old, { newNode }) => !old.matches("form.field") || mayRedrawField(old, newNode),
    htmx_before_morph_attr: (old, { attrName }) => mayRedrawAttribute(old, attrName),
  });
});
