// Nobody can scroll a television, so each part is made as large as it can be while all of it is in view.
import { find, findAll, on } from "./dom.js";
import { cards } from "./log.js";

// The styles are written for a screen of this size.
const WIDTH = 800;
const HEIGHT = 450;
const SMALLEST = 0.02;
const HALVINGS = 9;
const MOST_CARDS = 6;

function isInside(part, frame) {
  const fitsBelow = part.getBoundingClientRect().bottom <= frame.getBoundingClientRect().bottom + 0.5;
  return fitsBelow && part.scrollWidth <= part.clientWidth + 1;
}

// Zooms `content` until `part` lies within `frame`.
function fit(frame, content, part = content) {
  let [fits, tooLarge] = [SMALLEST, Math.min(innerWidth / WIDTH, innerHeight / HEIGHT)];
  content.style.zoom = tooLarge;
  if (isInside(part, frame)) return;
  for (let step = 0; step < HALVINGS; step += 1) {
    const between = (fits + tooLarge) / 2;
    content.style.zoom = between;
    if (isInside(part, frame)) fits = between;
    else tooLarge = between;
  }
  content.style.zoom = fits;
}

function fitCards() {
  const dock = find("#dock");
  const all = cards();
  // The latest roll keeps its place, under one line at most.
  const latestRoll = all.find((card) => card.matches(".card"));
  const shown = all.filter((_card, place) => place === 0 || place >= all.indexOf(latestRoll)).slice(0, MOST_CARDS);
  for (const card of all) card.hidden = !shown.includes(card);
  fit(dock, find("#log"), latestRoll ?? all[0]);
  for (const card of shown.slice(1).filter((each) => !isInside(each, dock))) card.hidden = true;
}

function fitAll() {
  for (const frame of findAll("[data-fit]")) fit(frame, frame.firstElementChild);
  fitCards();
}

fitAll();
on("table-changed", fitAll);
addEventListener("resize", fitAll);
document.fonts.addEventListener("loadingdone", fitAll);
