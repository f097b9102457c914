// Draws the eye to what needs you: the card at the foot of a phone, your turn, and a handout.

import { controlOf } from "./actions.js";
import { find, findAll, on, onClick, onHtmx, page } from "./dom.js";
import { cards, revisionOf } from "./log.js";
import { position } from "./updates.js";

const RECENT_CARDS = 6;
const title = document.title;
const dock = find("#dock");

let answeredOn = null;
let dismissedUpTo = 0;
let asked = openQuestions();
let focusedBeforeHandout;
let skippedFrom;
let room = 240;

function openQuestions() {
  return new Set(findAll("#log .asks").map((question) => question.id));
}

function fold(folded) {
  dock.classList.toggle("folded", folded);
  find("#fold").ariaExpanded = !folded;
}

// One that asks something of you, or else the one that you just used, or else your own recent roll.
function wantedCard() {
  const asking = cards().find((card) => find(".asks", card));
  if (asking) return asking;
  if (answeredOn?.isConnected) return answeredOn;
  const recent = cards().slice(0, RECENT_CARDS);
  const own = recent.find((card) => revisionOf(card) > dismissedUpTo && find(".yours, .own", card));
  return own && find(".yours", own) ? own : null;
}

function dockCard() {
  const wanted = wantedCard();
  for (const card of cards()) card.classList.toggle("docked", card === wanted);
}

function announceTurn() {
  const turn = find(".your-turn");
  const isNews = turn && document.title === title;
  if (isNews && !document.activeElement.matches("input, textarea")) turn.scrollIntoView({ block: "nearest" });
  document.title = turn ? `${page.yourTurn} · ${title}` : title;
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
  dockCard();
  announceTurn();
  holdUpHandout();
}

refresh();
on("table-changed", refresh);
onHtmx("after:swap", (ctx) => ctx.sourceElement.id === "whole-log" && dockCard());

on("card-arriving", ({ detail }) => {
  answeredOn = null;
  if (find(".yours, .own", detail.card)) fold(false);
});

onHtmx("config:request", (ctx) => {
  if (!ctx.sourceElement.matches("button, form")) return;
  const control = controlOf(ctx);
  answeredOn = control.closest("#log > .card") || answeredOn;
  // Ending a turn puts away the offers on the cards so far.
  if (control.closest("[data-dismiss]")) {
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
  const card = find("#log > .docked") || find("#log > article");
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
