// Draws the eye to what needs you: the card at the foot of a phone, your turn, and a handout.

import { controlOf, isActing } from "./actions.js";
import { find, findAll, on, onClick, onHtmx, page } from "./dom.js";
import { cards, revisionOf } from "./log.js";
import { position } from "./updates.js";

const RECENT_CARDS = 6;
const MOST_DOCKED = 3;
const dock = find("#dock");

let answeredOn = null;
let dismissedUpTo = 0;
let asked = openQuestions();
let focusedBeforeHandout;
let skippedFrom;
let room = 180;
let known;

function openQuestions() {
  return new Set(findAll("#log .asks").map((question) => question.id));
}

function fold(folded) {
  dock.classList.toggle("folded", folded);
  find("#fold").ariaExpanded = !folded;
}

// The one that you just used, or else your own recent roll while it offers something.
function latestOwnCard() {
  if (answeredOn?.isConnected) return answeredOn;
  const recent = cards().slice(0, RECENT_CARDS);
  const own = recent.find((card) => revisionOf(card) > dismissedUpTo && find(".yours, .own", card));
  return own && (find(".yours", own) || own === recent[0]) ? own : null;
}

// Your latest card, and the oldest few that ask something of you. The rest come as those are answered.
function dockCards() {
  const allAsking = cards().filter((card) => find(".asks", card));
  const own = allAsking.length > 0 && !answeredOn?.isConnected ? null : latestOwnCard();
  const asking = allAsking.filter((card) => card !== own);
  const docked = [own, ...asking.splice(own ? 1 - MOST_DOCKED : -MOST_DOCKED)];
  for (const card of cards()) card.classList.toggle("docked", docked.includes(card));
  const more = find("#more-waiting");
  more.hidden = asking.length === 0;
  more.textContent = page.more.replace("#", asking.length);
}

// No sound is made for what the page opened with, or for what its own tap has brought.
function announceCalls() {
  const calls = find("#calls").dataset.calls?.split(" ") ?? [];
  const fresh = calls.filter((key) => !known?.includes(key));
  const isNews = known && fresh.length > 0 && !isActing();
  if (fresh.length > 0 && find(".your-turn")) fold(false);
  if (calls[0] || known?.[0]) import("./calls.js").then(({ announce }) => announce(isNews));
  known = calls;
}

// A handout covers the page, so until it is put away the keyboard stays with it too.
function holdUpHandout() {
  const handout = find(".handout");
  if (Boolean(handout) === find("main").inert) return;
  if (handout) focusedBeforeHandout = document.activeElement;
  for (const part of findAll("body > :is(header, section, main, aside)")) part.inert = Boolean(handout);
  const focus = handout ? find("[tabindex]", handout) : focusedBeforeHandout;
  focus.focus({ preventScroll: true });
}

function refresh() {
  const before = asked;
  asked = openQuestions();
  if ([...asked].some((id) => !before.has(id))) fold(false);
  dockCards();
  announceCalls();
  holdUpHandout();
}

refresh();
on("table-changed", refresh);
onHtmx("after:swap", (ctx) => ctx.sourceElement.id === "whole-log" && dockCards());

on("card-arriving", ({ detail }) => {
  answeredOn = null;
  if (find(".yours, .own", detail.card)) fold(false);
});

onHtmx("config:request", (ctx) => {
  if (!ctx.sourceElement.matches("button, form")) return;
  const control = controlOf(ctx);
  answeredOn = control.closest("#log > .card") || answeredOn;
  // Ending a turn puts away the offers on the cards so far.
  if (control.matches(".ends-turn")) {
    dismissedUpTo = position.revision;
    answeredOn = null;
  }
});

onClick("#fold", (button) => fold(button.ariaExpanded === "true"));

// Between the page and the card that needs you, which is otherwise forty tabs away.
onClick("#skip", (_link, event) => {
  event.preventDefault();
  if (dock.contains(document.activeElement) && skippedFrom?.isConnected) {
    skippedFrom.focus();
    return;
  }
  skippedFrom = document.activeElement;
  fold(false);
  const card = find("#log > .docked:has(.asks)") || find("#log > .docked") || find(".your-turn, #log > article");
  if (!card) return;
  card.tabIndex = -1;
  card.focus();
});

// The page leaves room for the docked card. The room never shrinks, which would move the page under the reader.
new ResizeObserver(() => {
  room = Math.max(room, dock.offsetHeight);
  document.documentElement.style.setProperty("--dock", `${room}px`);
}).observe(dock);

// Out of the keyboard's way.
on("focusin", ({ target }) => target.matches("main textarea") && fold(true));

// On the GM's screen a long order scrolls in a column of its own, and follows the turn.
let current;
on("table-changed", () => {
  const place = find(".order [aria-current]");
  if (place?.id !== current && matchMedia("(min-width: 900px)").matches) place?.scrollIntoView({ block: "nearest" });
  current = place?.id;
});
