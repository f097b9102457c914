// Makes a double tap one tap. Otherwise the second repeats the first, or lands on whatever the first left behind.

import { on } from "./dom.js";

const DOUBLE_TAP_MS = 450;
const FINGER_PX = 32;
const ACTS = "button:not([data-step], [data-zoom]), a[href]:not([role=tab]), summary, dialog";
// A mouse is precise, so each click on a switch counts. A key is too, and each press of the turn order counts as well.
const REPEATS_BY_MOUSE = "[role=switch]";
const REPEATS_BY_KEY = "[role=switch], .steps [name=seen]";

let last = null;
let byFinger = false;

// iOS reports each click as the first, so this goes by time and place.
function isSecondTap(event, control) {
  if (!last || event.timeStamp - last.event.timeStamp > DOUBLE_TAP_MS) return false;
  const isSameControl = control === last.control;
  if (isSameControl && !byFinger && control.matches(event.detail === 0 ? REPEATS_BY_KEY : REPEATS_BY_MOUSE))
    return false;
  if (event.detail === 0 || last.event.detail === 0) return isSameControl;
  return Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < FINGER_PX;
}

function controlOf(event) {
  const control = event.target.closest(ACTS);
  // Only a dialog's backdrop acts. What lies inside it is another matter.
  return control?.matches("dialog") && control !== event.target ? null : control;
}

function guard(event) {
  const control = controlOf(event);
  if (isSecondTap(event, control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    last = control && { event, control };
  }
}

addEventListener("click", guard, { capture: true });

on("pointerdown", (event) => {
  byFinger = event.pointerType !== "mouse";
});

on("keydown", (event) => {
  byFinger = false;
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
});

// Something new has been typed, so the next press means something new.
on("input", () => {
  last = null;
});
