// What to do about text that is not saved: a conflict, a draft from a page that was closed, and leaving the page.

import { find, findAll, on, onClick, onHtmx } from "./dom.js";
import { forgetDraft, keepDraft, keptDraft, keptDrafts } from "./drafts.js";
import { drafts, dropDraft, hasConflict, noteEdit, save, saveAll } from "./fields.js";

const MESSAGE = "message";
const messageBox = find("#say [name=text]");

function sentences(text) {
  return text.split(/(?<=[.!?]\s|\n)(?=\S)/);
}

// Every sentence of either text, in order. Those that both have come once. One from the text that both began with
// is left out if only one of them still has it, since the other has rewritten it.
function merge(theirs, mine, base, gap) {
  const old = new Set(sentences(base).map((sentence) => sentence.trim()));
  const isNew = (sentence) => !old.has(sentence.trim());
  const waiting = sentences(theirs);
  const merged = [];
  let onlyMine = [];
  for (const sentence of sentences(mine)) {
    const index = waiting.findIndex((other) => other.trim() === sentence.trim());
    if (index < 0) {
      if (isNew(sentence)) onlyMine.push(sentence);
      continue;
    }
    const onlyTheirs = waiting.splice(0, index).filter(isNew);
    const shared = waiting.shift();
    merged.push(...onlyTheirs, ...onlyMine, shared.length > sentence.length ? shared : sentence);
    onlyMine = [];
  }
  const parts = [...merged, ...waiting.filter(isNew), ...onlyMine].map((part) =>
    /\s$/.test(part) ? part : part + gap,
  );
  return parts.join("").trim();
}

onClick("[data-keep]", (button) => {
  const { form } = button;
  const field = form.elements.value;
  const quote = find(".conflict blockquote", form);
  const gap = field.matches("textarea") && form.elements.field.value !== "name" ? "\n\n" : " ";
  const draft = drafts.get(form);
  if (button.dataset.keep === "both") field.value = merge(quote.textContent, field.value, draft?.base ?? "", gap);
  if (draft) draft.base = quote.textContent;
  if (button.dataset.keep === "theirs") field.value = quote.textContent;
  form.elements.seen.value = quote.dataset.version;
  find(".conflict", form).replaceChildren();
  noteEdit(form);
  save(form);
});

// The writer may have moved on to another tab of the sheet, where the question would go unseen.
onHtmx("after:swap", ({ sourceElement: form }) => {
  if (!(form.matches("form.field") && hasConflict(form))) return;
  const panel = form.closest("[role=tabpanel][hidden]");
  if (panel) find(`[aria-controls=${panel.id}]`).click();
  form.closest("details")?.setAttribute("open", "");
  if (!document.activeElement.matches("input, textarea")) find(".conflict", form).scrollIntoView({ block: "center" });
});

function fieldFor(draft) {
  const isIts = (form) => form.getAttribute("action") === draft.address && form.elements.field.value === draft.field;
  return findAll("main form.field").find((form) => isIts(form) && !drafts.has(form));
}

// A draft with no field on this page gets one at the top, which goes away once it is saved.
function standInFor(draft) {
  const form = find("#rescued-field").content.firstElementChild.cloneNode(true);
  form.setAttribute("action", draft.address);
  form.setAttribute("hx-post", draft.address);
  find("[data-label]", form).textContent = draft.title;
  form.elements.field.value = draft.field;
  find("#rescued").append(form);
  return form;
}

function rescue(draft) {
  const form = fieldFor(draft) ?? standInFor(draft);
  form.elements.seen.value = draft.seen;
  form.elements.value.value = draft.text;
  htmx.process(form);
  drafts.set(form, draft);
  save(form);
}

function rescueOrphans() {
  for (const [form, draft] of [...drafts].filter(([each]) => !each.isConnected)) {
    drafts.delete(form);
    if (draft.text !== undefined) rescue(draft);
  }
}

on("DOMContentLoaded", () => {
  for (const draft of keptDrafts()) {
    if (draft.id !== MESSAGE) rescue(draft);
  }
  messageBox.value ||= keptDraft(MESSAGE)?.text ?? "";
});

on("htmx:after:swap", rescueOrphans);
on("field-saved", ({ target }) => target.matches("#rescued > form") && target.remove());

onClick("[data-discard]", ({ form }) => {
  dropDraft(form);
  form.remove();
});

messageBox.addEventListener("input", () => keepDraft({ id: MESSAGE, text: messageBox.value }));
messageBox.form.addEventListener("reset", () => forgetDraft(MESSAGE));

// On a page where all else saves itself, a name left in an "Add" box is meant to be added.
function unadded() {
  const adders = findAll(":is(.on-edit, .on-guide) main form.adder[data-reset]");
  return adders.filter((form) => find("input:not([type])", form).value.trim());
}

function submitAndWait(form) {
  return new Promise((resolve) => {
    onHtmx("finally:request", (ctx) => ctx.sourceElement === form && resolve());
    form.requestSubmit();
  });
}

onClick("a[href]:not([hx-get], [role=tab], [download], [target], #skip)", async (link, event) => {
  const adders = unadded();
  if (drafts.size === 0 && adders.length === 0) return;
  event.preventDefault();
  await Promise.all(adders.map(submitAndWait));
  const wasRefused = adders.length > 0 && find("#refusal");
  if ((await saveAll(document)) && !wasRefused) location.assign(link.href);
});
