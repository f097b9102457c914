// Takes in updates, from the socket, a poll or an action's reply. Each is a list of htmx partials: regions and cards.

import { find, findAll, onHtmx, page } from "./dom.js";

const LISTS = "#log > article, .history";

// How far this page has come. See campaigns/eras.py for the era.
export const position = { revision: Number(page.revision), era: page.era };
const accepted = new WeakSet();
const places = new WeakMap();

export function applyUpdate({ html, revision, era }) {
  const log = find("#log");
  return htmx.swap({ text: html, sourceElement: log, target: log, position: { revision, era } });
}

export function positionOf(ctx) {
  const headers = ctx.response?.headers;
  if (!headers?.has("Inkhorn-Revision")) return ctx.position;
  return { revision: Number(headers.get("Inkhorn-Revision")), era: headers.get("Inkhorn-Era") };
}

onHtmx("before:request", ({ request }) => {
  request.headers["Inkhorn-Since"] = position.revision;
  request.headers["Inkhorn-Era"] = position.era;
});

// Each update covers everything since a revision that this page had, so an older one is dropped whole.
function dropIfLate(event) {
  const { ctx, tasks } = event.detail;
  const update = positionOf(ctx);
  if (!update || ctx.sourceElement.id === "whole-log") return;
  const isNews = update.revision > position.revision;
  if (update.revision >= position.revision) Object.assign(position, update);
  if (isNews && tasks.some((task) => task.type === "partial")) {
    accepted.add(ctx);
    return;
  }
  event.preventDefault();
  event.stopImmediatePropagation();
  // Nothing on the page has changed, but something in an open tray may have.
  if (isNews) htmx.trigger(document.body, "table-changed");
}

addEventListener("htmx:before:swap", dropIfLate, { capture: true });

onHtmx("before:swap", (ctx) => {
  places.set(ctx, { focus: regionOf(document.activeElement), anchors: scrollAnchors() });
});

onHtmx("after:swap", (ctx) => {
  const { focus, anchors } = places.get(ctx);
  if (accepted.has(ctx)) {
    refocus(focus);
    htmx.trigger(document.body, "table-changed");
  }
  anchors.forEach(keepInPlace);
});

export function regionOf(control) {
  return control.closest("article, [id^=region-]")?.id;
}

// A button that has done its work is often gone, and the keyboard must not go back to the top of the page with it.
export function refocus(id) {
  const isLost = document.activeElement.matches("body, #tray:not([open]) *");
  const region = isLost && id && document.getElementById(id);
  if (!region) return;
  region.tabIndex = -1;
  region.focus({ preventScroll: true });
}

function scrollerOf(element) {
  const inner = element.closest("#tray, #dock, main");
  return inner && getComputedStyle(inner).overflowY === "auto" ? inner : document.scrollingElement;
}

// In each list that has been scrolled into, the first item in view. WebKit does not hold that still by itself.
function scrollAnchors() {
  const anchors = new Map();
  const typing = findAll("textarea:focus");
  for (const element of [...typing, ...findAll(LISTS)]) {
    const scroller = scrollerOf(element);
    if (anchors.has(scroller) || scroller.scrollTop <= 0) continue;
    const edge = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
    const { top, bottom } = element.getBoundingClientRect();
    if (bottom <= edge) continue;
    const isStartOfList = top >= edge && element.matches(`:is(${LISTS}):first-child`);
    anchors.set(scroller, isStartOfList ? null : { element, scroller, top });
  }
  return [...anchors.values()].filter(Boolean);
}

function keepInPlace({ element, scroller, top }) {
  if (element.isConnected) scroller.scrollTop += element.getBoundingClientRect().top - top;
}

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const HALF_A_DAY_MS = 12 * 60 * 60 * 1000;

// The server writes times in UTC.
addEventListener("htmx:after:process", ({ target }) => {
  for (const time of findAll("time[datetime]", target)) {
    const at = new Date(time.dateTime);
    time.textContent = (Date.now() - at < HALF_A_DAY_MS ? clock : calendar).format(at);
  }
});
