// Small controls: tabs, steppers, keyboard shortcuts, text boxes that grow, and pictures.

import { find, findAll, on, onClick, page } from "./dom.js";

function panelOf(tab) {
  return document.getElementById(tab.getAttribute("aria-controls"));
}

function selectTab(chosen) {
  for (const tab of findAll("[role=tab]")) {
    tab.ariaSelected = tab === chosen;
    panelOf(tab).hidden = tab !== chosen;
  }
  htmx.trigger(panelOf(chosen), "shown");
  if (chosen.search) history.replaceState(null, "", chosen.search);
  if (chosen.getBoundingClientRect().top > innerHeight / 2) chosen.scrollIntoView({ behavior: "auto" });
}

onClick("[role=tab]", (tab, event) => {
  event.preventDefault();
  selectTab(tab);
});

on("keydown", ({ key, target }) => {
  if (!target.matches("[role=tab]")) return;
  const neighbour = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
  if (!neighbour) return;
  neighbour.focus();
  selectTab(neighbour);
});

on("table-changed", () => {
  const history = find("#panel-history:not([hidden])");
  if (history) htmx.trigger(history, "shown");
});

onClick("[data-step]", (button) => {
  const input = find("input", button.parentNode);
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

function takesShortcuts(event) {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  const isCovered = find("dialog[open]") || find("main").inert;
  return !(isTyping || isCovered || event.repeat || event.ctrlKey || event.metaKey || event.altKey);
}

on("keydown", (event) => {
  if (event.key === "Escape" && !find("dialog[open]")) find(".handout button")?.click();
  const control = takesShortcuts(event) && find(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.id !== "skip") control.focus();
  control.click();
});

// A box only grows, because measuring it afresh would move the page under the writer.
function growTextBoxes() {
  for (const box of findAll("textarea")) {
    const hidden = box.scrollHeight - box.clientHeight;
    if (hidden > 0) box.style.height = `${box.offsetHeight + hidden}px`;
  }
}

if (!CSS.supports("field-sizing", "content")) {
  for (const name of ["DOMContentLoaded", "input", "shown", "toggle", "htmx:finally:swap"]) {
    on(name, growTextBoxes, { capture: true });
  }
}

// These are fetched when they are first wanted.
onClick("a.zoom", async (link, event) => {
  event.preventDefault();
  (await import("./viewer.js")).view(link);
});

function loadBoard() {
  if (find(".token.movable")) import("./board.js");
}

loadBoard();
on("htmx:after:swap", loadBoard);

// A phone shows the whole log only on its own page.
if (page.page.startsWith("log:") || matchMedia("(min-width: 900px)").matches) import("./bookmark.js");
