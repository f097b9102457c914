// Says what needs you in the tab's title and with a sound, and tells the server what you have seen.
// It is fetched with the first call.

import { find, on, onHtmx } from "./dom.js";
import { position } from "./updates.js";

const READING_MS = 2500;
const NOTES = [660, 880];
const NOTE_SECONDS = 0.14;
const title = document.title;

let audio;
let reported = "";
let reportedAt;
let reading;

function chime() {
  if (localStorage.silent || navigator.userActivation?.hasBeenActive === false) return;
  navigator.vibrate?.([80, 60, 80]);
  audio ??= new AudioContext();
  audio.resume();
  NOTES.forEach((frequency, nth) => {
    const start = audio.currentTime + nth * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  });
}

// Safari lets a page make a sound later only if it has begun to in a tap.
on("click", () => {
  audio ??= new AudioContext();
  audio.resume();
});

// A call that a page in view has shown is not pushed. With `read_to`, the log has been read as well.
function report(values = {}) {
  const { calls = "", address } = find("#calls").dataset;
  reported = calls;
  reportedAt = position.revision;
  if (address) htmx.ajax("POST", address, { source: "#seen", values: { calls, ...values } });
}

function watch() {
  const { calls, unread } = find("#calls").dataset;
  if (document.hidden || !calls || !window.htmx) return;
  if (calls !== reported) report();
  const isReading = unread !== "0" && find("#chapters").checkVisibility();
  if (!isReading || reading) return;
  reading = setTimeout(() => {
    reading = null;
    if (!document.hidden) report({ read_to: unread });
  }, READING_MS);
}

export function announce(isNew) {
  const { calls, text } = find("#calls").dataset;
  document.title = calls ? `${text} · ${title}` : title;
  watch();
  if (isNew) chime();
}

on("visibilitychange", watch);
on("DOMContentLoaded", watch); // This module can arrive before htmx does.

// The reply redraws the badge, unless an update has done so since.
onHtmx("before:swap", (ctx, event) => {
  if (ctx.sourceElement.id === "seen" && position.revision !== reportedAt) event.preventDefault();
});
onHtmx("finally:request", (ctx) => ctx.sourceElement.id === "seen" && announce(false));
