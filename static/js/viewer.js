// Shows a picture on the whole screen. A tap, the buttons or a pinch zoom it, and it scrolls.
import { find, onClick } from "./dom.js";

const MOST_ZOOM = 8;
const TAP_ZOOM = 3;
const WHEEL_STEP = 1.2;

const viewer = find("#viewer");
const pane = find("div", viewer);
let zoom = 1;

// Whatever is at this point of the screen stays there.
function zoomTo(wanted, x = pane.clientWidth / 2, y = pane.clientHeight / 2) {
  const before = zoom;
  const [left, top] = [pane.scrollLeft + x, pane.scrollTop + y];
  zoom = Math.min(Math.max(wanted, 1), MOST_ZOOM);
  pane.style.setProperty("--zoom", zoom);
  pane.scrollTo((left * zoom) / before - x, (top * zoom) / before - y);
}

export function view(link) {
  const picture = new Image();
  picture.src = link.href;
  picture.alt = link.ariaLabel ?? find("img", link).alt;
  pane.replaceChildren(picture);
  viewer.showModal();
  zoomTo(1);
}

onClick("[data-zoom]", (button) => zoomTo(zoom * Number(button.dataset.zoom)));
onClick("#viewer img", (_picture, event) => zoomTo(zoom > 1 ? 1 : TAP_ZOOM, event.clientX, event.clientY));

function onWheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomTo(event.deltaY < 0 ? zoom * WHEEL_STEP : zoom / WHEEL_STEP, event.clientX, event.clientY);
}

pane.addEventListener("wheel", onWheel, { passive: false });
