// Helps with writing a page: the toolbar, and the names that a [[link]] can take.

import { find, on, onClick } from "./dom.js";

const OPEN_LINK = /\[\[([^[\]|\n]{0,60})$/;
const TEXT = "#writing textarea";

function replace(box, text, start, end) {
  box.focus();
  box.setRangeText(text, start, end, "end");
}

// As if it had been typed, so that it saves itself.
function announce(box) {
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function edit(change) {
  const box = find(TEXT);
  box.dispatchEvent(new Event("beforeinput", { bubbles: true }));
  change(box);
  announce(box);
}

function surround(box, before, after = "") {
  const { selectionStart: start, selectionEnd: end } = box;
  const chosen = box.value.slice(start, end);
  const lead = chosen.length - chosen.trimStart().length;
  const words = chosen.trim();
  replace(box, before + words + after, start + lead, start + lead + words.length);
  box.setSelectionRange(start + lead + before.length, start + lead + before.length + words.length);
}

function startLines(box, marks) {
  const start = box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
  const lines = box.value.slice(start, box.selectionEnd).split("\n");
  replace(box, lines.map((line) => marks + line).join("\n"), start, box.selectionEnd);
}

onClick("[data-before]", ({ dataset }) => edit((box) => surround(box, dataset.before, dataset.after)));
onClick("[data-start]", ({ dataset }) => edit((box) => startLines(box, dataset.start)));

function typedName(box) {
  return box.value.slice(0, box.selectionEnd).match(OPEN_LINK)?.[1];
}

function suggest(box) {
  const choices = find("#link-choices");
  const name = typedName(box);
  if (name === undefined) {
    htmx.trigger(choices, "htmx:abort");
    choices.replaceChildren();
  } else {
    const address = `${choices.dataset.address}?q=${encodeURIComponent(name)}`;
    htmx.ajax("GET", address, { source: choices, target: choices, swap: "innerHTML settle:0" });
  }
}

on("input", ({ target }) => target.matches(TEXT) && suggest(target));

function completeLink(box, name) {
  const typed = typedName(box);
  if (typed === undefined) return;
  const closed = box.value.startsWith("]]", box.selectionEnd) ? 2 : 0;
  replace(box, `${name}]]`, box.selectionEnd - typed.length, box.selectionEnd + closed);
}

onClick("[data-link]", ({ dataset }) => edit((box) => completeLink(box, dataset.link)));

// Enter takes the first name, once something has been typed.
on("keydown", (event) => {
  const first = event.key === "Enter" && event.target.matches(TEXT) && typedName(event.target) && find("[data-link]");
  if (!first) return;
  event.preventDefault();
  first.click();
});
