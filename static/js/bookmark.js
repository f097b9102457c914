// Marks the place in the log where this device stopped reading last time.

import { on, page } from "./dom.js";
import { keepBookmark, keptBookmark } from "./drafts.js";
import { cards, revisionOf } from "./log.js";

// A reload, or another page of the campaign, is still the same sitting.
const AWAY_MS = 30 * 60 * 1000;

let stoppedAt = 0;

function remember() {
  const kept = keptBookmark() ?? {};
  stoppedAt = Date.now() - kept.at > AWAY_MS ? kept.newest : (kept.stoppedAt ?? 0);
  const newest = Math.max(kept.newest ?? 0, ...cards().map(revisionOf));
  keepBookmark({ at: Date.now(), newest, stoppedAt: stoppedAt === newest ? 0 : stoppedAt });
}

function mark() {
  if (document.hidden) return;
  remember();
  const lastRead = cards().find((card) => revisionOf(card) <= stoppedAt);
  for (const card of cards()) {
    if (card === lastRead && card !== cards()[0]) card.dataset.stopped = page.stopped;
    else delete card.dataset.stopped;
  }
}

mark();
on("htmx:after:swap", mark);
on("visibilitychange", mark);
