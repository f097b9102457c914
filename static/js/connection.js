// Stays live: by a socket, and by polling for as long as there is none.

import { isActing } from "./actions.js";
import { find, on, onHtmx, page } from "./dom.js";
import { applyUpdate, position } from "./updates.js";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 2000;
const FIRST_WORD_MS = 4000;
const HEARTBEAT_MISSED_MS = 40_000;

const standing = find("#standing").textContent;

let isLeaving = false;
let socket = null;
let timer;
let pause = FIRST_PAUSE_MS;

function showStatus(state, text) {
  const status = find("#connection");
  status.className = state;
  if (status.textContent !== text) status.textContent = text;
}

function connect() {
  isLeaving = false;
  hangUp();
  const query = new URLSearchParams({ page: page.page, since: position.revision, era: position.era });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${page.live}?${query}`);
  socket.onopen = sayIfAway;
  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  timer = setTimeout(reconnect, FIRST_WORD_MS);
}

// A page that comes back into view connects anew.
function sayIfAway() {
  if (document.hidden && socket?.readyState === WebSocket.OPEN) socket.send("away");
}

function receive(message) {
  if (message.gone) return leave();
  if (message.reload) return reload();
  pause = FIRST_PAUSE_MS;
  clearTimeout(timer);
  timer = setTimeout(reconnect, HEARTBEAT_MISSED_MS);
  showStatus("live", `${page.connected} · ${page.present.replace("#", message.present)}`);
  find("#here")?.replaceChildren(message.here);
  return applyUpdate(message);
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onclose = null;
  socket.onmessage = null;
  socket.close();
  socket = null;
}

function reconnect() {
  hangUp();
  timer = setTimeout(connect, pause);
  pause = Math.min(pause * 2, LONGEST_PAUSE_MS);
  htmx.trigger("#poll", "poll");
}

function leave() {
  hangUp();
  location.assign(page.home);
}

function reload() {
  standDown();
  location.reload();
}

// The page is on its way elsewhere, and no word from the server may send it somewhere else instead.
function standDown() {
  isLeaving = true;
  hangUp();
  htmx.trigger("#poll", "htmx:abort");
}

onHtmx("after:request", (ctx) => {
  if (ctx.hx.redirect || ctx.hx.refresh) standDown();
});

// A form that htmx leaves alone, such as Sign out. The socket would hear of it first, and cut off its reply.
addEventListener("submit", (event) => {
  if (!event.defaultPrevented && event.target.method !== "dialog") standDown();
});

// A new role, a hand-over or archiving changes the whole page. An action under way may be about to lead elsewhere.
function reloadIfStandingChanged() {
  if (find("#standing").textContent !== standing && !isActing() && !isLeaving) reload();
}

on("table-changed", reloadIfStandingChanged);
onHtmx("finally:request", reloadIfStandingChanged);

onHtmx("finally:request", (ctx) => {
  if (ctx.sourceElement.id !== "poll" || isLeaving) return;
  const status = ctx.response?.status;
  // A proxy may answer 404 too while the server restarts, but not with our headers.
  if (status === 404 && ctx.response.headers.has("Content-Security-Policy")) leave();
  else if (socket?.readyState === WebSocket.OPEN) return;
  else if (status === 200) showStatus("polling", page.polling);
  else showStatus("offline", page.offline);
});

addEventListener("offline", reconnect);
addEventListener("online", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
on("visibilitychange", () => (document.hidden ? sayIfAway() : connect()));
on("DOMContentLoaded", connect);
