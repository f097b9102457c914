// Drags a face to a zone. Tapping the face and then the zone does the same with no script.
import { find, findAll } from "./dom.js";

const DRAG_PX = 8;

function zoneAt(board, { clientX, clientY }) {
  return document.elementsFromPoint(clientX, clientY).find((each) => each.matches(".zone") && board.contains(each));
}

function highlight(board, zone) {
  for (const each of findAll(".zone", board)) each.classList.toggle("target", each === zone);
}

function drop(token, zone) {
  const button = find("button", zone);
  // Those who were tapped come along only if the one who is dragged was tapped too.
  const box = find("input", token);
  if (box && !box.checked) {
    button.form.reset();
    box.checked = true;
  }
  button.form.requestSubmit(button);
}

// The browser follows a mouse's drag with a click, which would tick the box.
function ignoreNextClick() {
  const ignore = (event) => event.preventDefault();
  addEventListener("click", ignore, { capture: true });
  setTimeout(() => removeEventListener("click", ignore, { capture: true }));
}

function follow(token, start) {
  const board = token.closest(".board");
  const listening = new AbortController();
  const { signal } = listening;
  let isDragging = false;

  function move(event) {
    const [x, y] = [event.pageX - start.pageX, event.pageY - start.pageY];
    isDragging ||= Math.hypot(x, y) > DRAG_PX;
    if (!isDragging) return;
    token.style.translate = `${x}px ${y}px`;
    highlight(board, zoneAt(board, event));
  }

  function end(event) {
    listening.abort();
    token.style.translate = "";
    highlight(board, null);
    if (!isDragging) return;
    ignoreNextClick();
    const zone = event.type === "pointerup" && zoneAt(board, event);
    if (zone && token.isConnected && !zone.contains(token)) drop(token, zone);
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}

addEventListener("pointerdown", (event) => {
  const token = event.isPrimary && event.button === 0 && event.target.closest(".token.movable");
  if (token) follow(token, event);
});

// Otherwise the browser would drag the picture.
addEventListener("dragstart", (event) => event.target.closest?.(".token") && event.preventDefault());
