// Puts cards in their place in the log, and keeps the log short.

import { find, findAll, on, onHtmx, page } from "./dom.js";
import { position, positionOf } from "./updates.js";

const MOST_CARDS = 60;

export function cards() {
  return findAll("#log > article");
}

export function revisionOf(card) {
  return Number(card.id.replace("card-", ""));
}

// The log holds every card from this revision on. Of older ones it holds only those that wait for someone.
function completeFrom() {
  return Number(new URLSearchParams(find("#older").search).get("before"));
}

function isBeingRead() {
  return find("#dock").scrollTop > 0 || (page.page.startsWith("log:") && scrollY > 0);
}

// The server cannot know which cards this page has. One that found nothing to replace is new here.
function placeNewCard(task, isPagingBack) {
  const card = find("article", task.fragment);
  const isUnpaged = revisionOf(card) < completeFrom();
  if (isUnpaged && !isPagingBack && !find(".asks", card)) return;
  task.target = cards().find((other) => revisionOf(other) < revisionOf(card)) || find("#older");
  task.swapSpec = { style: "beforebegin" };
  if (isPagingBack) return;
  card.classList.add("fresh");
  htmx.trigger(document.body, "card-arriving", { card });
}

// A fresh log has only the newest cards, so a reader who is further down asks for one that reaches as far.
function reloadLog() {
  find("#whole-log").value = completeFrom();
  htmx.trigger("#whole-log", "reload");
}

onHtmx("before:swap", (ctx, event) => {
  const isWholeLog = ctx.sourceElement.id === "whole-log";
  if (isWholeLog && positionOf(ctx).revision < position.revision) {
    event.preventDefault();
    reloadLog();
    return;
  }
  for (const task of event.detail.tasks.filter((each) => each.type === "partial")) {
    if (!task.target && task.fragment.firstElementChild?.matches("article")) {
      placeNewCard(task, ctx.sourceElement.id === "older");
    } else if (task.target?.id === "log" && !isWholeLog && isBeingRead()) {
      task.target = null;
      reloadLog();
    }
  }
});

on("table-changed", () => {
  const all = cards();
  if (all.length <= MOST_CARDS || isBeingRead()) return;
  for (const card of all.slice(MOST_CARDS)) {
    if (!find(".asks", card)) card.remove();
  }
  const older = find("#older");
  older.search = `?before=${Math.max(revisionOf(all[MOST_CARDS - 1]), completeFrom())}`;
  older.setAttribute("hx-get", older.href);
  older.hidden = false;
});
