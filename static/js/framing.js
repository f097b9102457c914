// Shows a portrait as its sliders frame it, and lets it be dragged. campaigns/framing.py cuts the same square.
import { find, on } from "./dom.js";

let dragged = null;

function preview() {
  const form = find("#framing");
  if (!form) return;
  const { x, y, zoom } = form.elements;
  const point = `${x.value}% ${y.value}%`;
  Object.assign(find("img", form).style, { objectPosition: point, transformOrigin: point, scale: zoom.value / 100 });
}

// How far the picture can slide behind the ring, in pixels.
function slack(frame, zoom) {
  const { naturalWidth, naturalHeight } = find("img", frame);
  const scale = ((frame.clientWidth / Math.min(naturalWidth, naturalHeight)) * zoom) / 100;
  return { x: naturalWidth * scale - frame.clientWidth, y: naturalHeight * scale - frame.clientHeight };
}

on("pointerdown", (event) => {
  const frame = event.target.closest("#framing .frame");
  if (!frame) return;
  const { x, y, zoom } = find("#framing").elements;
  frame.setPointerCapture(event.pointerId);
  dragged = { from: event, x: Number(x.value), y: Number(y.value), slack: slack(frame, zoom.value) };
});

on("pointermove", (event) => {
  if (!dragged) return;
  const { x, y } = find("#framing").elements;
  if (dragged.slack.x >= 1) x.value = dragged.x - (100 * (event.clientX - dragged.from.clientX)) / dragged.slack.x;
  if (dragged.slack.y >= 1) y.value = dragged.y - (100 * (event.clientY - dragged.from.clientY)) / dragged.slack.y;
  preview();
});

on("lostpointercapture", () => {
  dragged = null;
});
on("input", preview);
on("htmx:after:swap", preview);
