// Makes the library's table feel like a spreadsheet: Enter and the arrows move, Escape gives up, and rows can be pasted.
import { find, findAll, on } from "./dom.js";
import { drafts, dropDraft } from "./fields.js";

const CELL = "#grid :is(input:not([type=hidden]), textarea)";
const ADDER = "#add-entry [name=name]";

function enter(control) {
  control?.focus();
  if (control?.matches(":not([type=checkbox])")) control.select();
}

// The control in the same column of the next or previous row that has one. Below the last is the box for a new row.
function neighbour(control, step) {
  const rows = findAll("#grid tbody tr");
  const column = control.closest("td")?.cellIndex ?? 0;
  const from = control.matches(ADDER) ? rows.length : rows.indexOf(control.closest("tr"));
  const ahead = step > 0 ? rows.slice(from + 1) : rows.slice(0, from).reverse();
  const found = ahead.map((row) => row.cells[column] && find(CELL, row.cells[column])).find(Boolean);
  return found ?? (step > 0 ? find(ADDER) : null);
}

// A list of suggestions and a text of several lines have their own use for the arrows.
function usesArrows(control) {
  return control.list || control.value.includes("\n");
}

function giveUp(form) {
  dropDraft(form);
  form.reset();
  find(".status", form)?.replaceChildren();
}

on("keydown", (event) => {
  const { key, target } = event;
  if (!target.matches(`${CELL}, ${ADDER}`) || event.isComposing) return;
  if (key === "Escape") giveUp(target.form);
  const isEnter = key === "Enter" && !event.shiftKey && target.matches(".field *");
  const step = isEnter ? 1 : !usesArrows(target) && { ArrowDown: 1, ArrowUp: -1 }[key];
  if (!step) return;
  event.preventDefault();
  enter(neighbour(target, step));
});

// A name that is typed in an empty row is meant to be added, however the keyboard leaves it.
on("change", ({ target }) => target.matches("#grid .free input") && target.value && target.form.requestSubmit());

// The name is typed, so the rest of its row comes next.
on("row-added", ({ detail }) => {
  const after = find(`#${detail.id} .of-name + td`);
  const hasMovedOn = document.activeElement.matches(CELL) || find(ADDER)?.value;
  if (after && !hasMovedOn) enter(find(CELL, after));
});

on("cell-saved", ({ detail }) => {
  const form = document.getElementById(detail.id);
  if (!form || drafts.has(form)) return;
  form.elements.value.defaultValue = detail.text;
  form.elements.value.value = detail.text;
});

// A block that is pasted beside the names fills the cells under it, as far as there are rows.
function fillFrom(corner, text) {
  let first = corner;
  for (const line of text.replace(/\r?\n$/, "").split(/\r?\n/)) {
    if (!first?.matches(CELL)) return;
    const cells = findAll(CELL, first.closest("tr"));
    const values = line.split("\t");
    cells.slice(cells.indexOf(first)).forEach((cell, index) => {
      if (index < values.length && cell.type !== "checkbox") type(cell, values[index]);
    });
    first = neighbour(first, 1);
  }
}

function type(cell, text) {
  cell.dispatchEvent(new Event("beforeinput", { bubbles: true }));
  cell.value = text;
  for (const name of ["input", "change"]) cell.dispatchEvent(new Event(name, { bubbles: true }));
}

on("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  const isRows = text.includes("\t") || (text.trim().includes("\n") && !event.target.matches("textarea"));
  if (!(isRows && event.target.matches(`${CELL}, ${ADDER}`))) return;
  event.preventDefault();
  if (event.target.matches("#grid td:not(:first-child, .of-name) *")) {
    fillFrom(event.target, text);
    return;
  }
  const box = find("#paste textarea");
  box.value = text;
  box.form.requestSubmit();
});
