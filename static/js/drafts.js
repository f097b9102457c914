// Keeps typed text on this device until the server has it. A phone may close a tab without warning.

import { page } from "./dom.js";

const PREFIX = "inkhorn-draft:";
const SIGNED_OUT = "inkhorn_signed_out";

// Storage may be full or blocked. The text is then still in its field, and the caller warns before leaving.
function withStorage(work) {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

// `page.seat` is different for each account, campaign and server.
function keyOf(id) {
  return `${PREFIX}${page.seat}:${id}`;
}

function keysFrom(prefix) {
  return withStorage(Object.keys)?.filter((key) => key.startsWith(prefix)) ?? [];
}

function read(key) {
  return withStorage((storage) => JSON.parse(storage.getItem(key)));
}

export function keepDraft(draft) {
  withStorage((storage) => storage.setItem(keyOf(draft.id), JSON.stringify(draft)));
}

export function keptDraft(id) {
  return read(keyOf(id));
}

export function keptDrafts() {
  return keysFrom(keyOf("")).map(read).filter(Boolean);
}

export function forgetDraft(id) {
  withStorage((storage) => storage.removeItem(keyOf(id)));
}

const BOOKMARK = `${PREFIX}read:${page.seat}`;

export function keepBookmark(bookmark) {
  withStorage((storage) => storage.setItem(BOOKMARK, JSON.stringify(bookmark)));
}

export function keptBookmark() {
  return read(BOOKMARK);
}

// The server leaves this cookie on signing out, so that the next person finds nothing here.
if (document.cookie.includes(`${SIGNED_OUT}=`)) {
  for (const key of keysFrom(PREFIX)) localStorage.removeItem(key);
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `${SIGNED_OUT}=; path=/; max-age=0`;
}
