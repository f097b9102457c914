// Everything here improves forms and links that already work. No rule of any game belongs in this file.
"use strict";

const page = document.body.dataset;
const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (name, handler) => document.addEventListener(name, handler);
const tray = $("#tray");
const csrf = $("#act [name=csrfmiddlewaretoken]").value;
// What forms carry for use without this script would make them differ from their live updates, and confuse a morph.
$$("form:not([data-plain]) :is([name=csrfmiddlewaretoken], [name=key], [name=next], .no-script)").forEach((spare) => spare.remove());
const MOST_CARDS = 60;
const title = document.title;
let answeredOn;
let dismissed = 0; // Ending a turn puts away the offers on cards up to this one.
let revision = Number(page.revision);

// ---- Updates: regions and cards, from the socket, a poll or an action's reply

function apply(update) {
  // Each update covers everything since a revision that we had, so an older one can be dropped whole.
  if (update.revision <= revision) return;
  revision = update.revision;
  if (!update.html) return;
  const asked = new Set($$("#log .asks").map((prompt) => prompt.id));
  keepingFocus(() => htmx.swap({ text: update.html, target: $("#connection"), swap: "live", sourceElement: $("#connection") }));
  if ($$("#log .asks").some((prompt) => !asked.has(prompt.id))) fold(false);
  dock();
  htmx.trigger(document.body, "moved");
  $("#panel-history:not([hidden])")?.dispatchEvent(new Event("shown"));
}

// A button that has done its work is often gone, and the keyboard must not go back to the top of the page with it.
function keepingFocus(change) {
  const place = placeOf(document.activeElement);
  change();
  refocus(place);
}

const placeOf = (control) => control.closest("article, [id^=region-]")?.id;

function refocus(id) {
  const lost = document.activeElement === document.body || (!tray.open && tray.contains(document.activeElement));
  const place = lost && id && document.getElementById(id);
  if (place) (place.tabIndex = -1), place.focus({ preventScroll: true });
}

const order = (card) => Number(card.id.replace("card-", ""));

function insertCard(card, pagingBack) {
  const older = $("#older");
  const unpaged = order(card) < Number(new URLSearchParams(older.search).get("before"));
  if (unpaged && !pagingBack && !$(".asks", card)) return;
  ($$("#log > article").find((other) => order(other) < order(card)) || older).before(card);
  if (pagingBack) return;
  card.classList.add("fresh");
  answeredOn = null;
  if ($(".yours, .own", card)) fold(false);
  trimLog();
}

function trimLog() {
  const cards = $$("#log > article");
  if (cards.length <= MOST_CARDS || $("#dock").scrollTop > 0 || (page.page.startsWith("log:") && scrollY > 0)) return;
  cards.slice(MOST_CARDS).forEach((card) => $(".asks", card) || card.remove());
  const older = $("#older");
  older.search = `?before=${order(cards[MOST_CARDS - 1])}`;
  older.setAttribute("hx-get", older.href);
  older.hidden = false;
}

// A phone shows one card in full: one that asks something of you, the one you just used, or your own recent roll.
function dock() {
  const cards = $$("#log > article");
  const recent = cards.slice(0, 6).find((card) => order(card) > dismissed && $(".yours, .own", card));
  const asking = cards.filter((card) => $(".asks", card));
  const wanted = asking[0] || (answeredOn?.isConnected && answeredOn) || (recent && $(".yours", recent) && recent);
  cards.forEach((card) => card.classList.toggle("docked", card === wanted));
  if ($(".your-turn") && document.title === title && !document.activeElement.matches("input, textarea")) $(".your-turn").scrollIntoView({ block: "nearest" });
  holdUp($(".handout"));
  document.title = $(".your-turn") ? `${page.yourTurn} · ${title}` : title;
}

// A handout covers the page, so until it is put away the keyboard stays with it too.
let focusedBefore;
function holdUp(handout) {
  if (Boolean(handout) === $("main").inert) return;
  if (handout) focusedBefore = document.activeElement;
  $$("body > :is(header, section, main, aside)").forEach((part) => (part.inert = Boolean(handout)));
  (handout ? $("[tabindex]", handout) : focusedBefore).focus({ preventScroll: true });
}
dock();

let api;
htmx.registerExtension("inkhorn", {
  init: (internals) => (api = internals),
  handle_swap(style, target, fragment) {
    if (style !== "live") return false;
    return [...fragment.children].flatMap((part) => {
      const old = document.getElementById(part.id);
      if (old) {
        const holder = document.createDocumentFragment();
        holder.append(part);
        api.morph(old, holder, false);
      } else if (part.matches("article")) insertCard(part, target.id === "older");
      return old || part;
    });
  },
  htmx_before_morph_node: (old, { newNode }) => !old.matches("form.field") || mayRedrawField(old, newNode),
  // In a tray the player's fingers are ahead of the server's echo.
  htmx_before_morph_attr: (old, { attrName }) =>
    !(attrName === "tabindex" && old === document.activeElement) && !(attrName === "value" && old.matches("#tray form:not(.field) input:is([type=number], :not([type]))")),
});

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
htmx.onLoad((root) =>
  $$("time[datetime]", root).forEach((time) => {
    const at = new Date(time.dateTime);
    time.textContent = (Date.now() - at < 12 * 3600e3 ? clock : calendar).format(at);
  }),
);

// ---- Staying live: a socket, and polling for as long as there is none

let socket, silence, retry, pause = 250;

function show(state, text) {
  const status = $("#connection");
  status.className = state;
  if (status.textContent !== text) status.textContent = text;
  if (state !== "offline") $$("form.field[data-retry]").forEach(save);
}

function connect() {
  hangUp();
  const address = `${location.origin.replace("http", "ws")}${page.live}?page=${encodeURIComponent(page.page)}&since=${revision}`;
  socket = new WebSocket(address);
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    const update = JSON.parse(data);
    if (update.gone) return leave();
    pause = 250;
    expectNews(40e3);
    show("live", `${page.connected} · ${page.present.replace("#", update.present)}`);
    apply(update);
  };
  expectNews(4e3);
}

function expectNews(within) {
  clearTimeout(silence);
  silence = setTimeout(lost, within);
}

function hangUp() {
  clearTimeout(silence);
  clearTimeout(retry);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

async function lost() {
  hangUp();
  retry = setTimeout(connect, pause);
  pause = Math.min(pause * 2, 2000);
  try {
    const reply = await fetch(page.live, { headers: headers(), signal: AbortSignal.timeout(8e3) });
    // A proxy may answer 404 too while the server restarts, but not with our headers.
    if ((reply.status === 404 && reply.headers.has("Content-Security-Policy")) || reply.headers.has("HX-Redirect")) return leave();
    if (!reply.ok) throw new Error(reply.statusText);
    apply({ revision: Number(reply.headers.get("Inkhorn-Revision")), html: await reply.text() });
    if (socket?.readyState !== WebSocket.OPEN) show("polling", page.polling);
  } catch {
    if (socket?.readyState !== WebSocket.OPEN) show("offline", page.offline);
  }
}

function leave() {
  hangUp();
  location.assign(page.home);
}

const headers = () => ({ "HX-Request": "true", "X-CSRFToken": csrf, "Inkhorn-Page": page.page, "Inkhorn-Since": revision });

addEventListener("offline", lost);
addEventListener("online", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
on("visibilitychange", () => (document.hidden ? unsaved().forEach(save) : connect()));
connect();

// ---- Actions

// The same request keeps its key while it is the latest and under way, or for a minute after it got no answer, so
// that sending it again does nothing twice.
const unanswered = new Map();
let latest;

function keyFor(asked) {
  const failed = unanswered.get(asked);
  if (Date.now() - failed?.at < 60e3) return failed.key;
  return latest?.asked === asked ? latest.key : crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function settle(ctx, answered) {
  if (latest === ctx) latest = null;
  if (answered) unanswered.delete(ctx.asked);
  else if (ctx.key) unanswered.set(ctx.asked, { key: ctx.key, at: Date.now() });
}

on("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const { request } = ctx;
  if (ctx.sourceElement.id === "redraw" && tray.sent) return event.preventDefault();

  if (request.method !== "POST") return;
  Object.assign(request.headers, headers());
  ctx.asked = request.action + new URLSearchParams(request.body);
  request.body.set("key", (ctx.key = keyFor(ctx.asked)));
  latest = ctx;
  if ([...request.body.values()].some((value) => value instanceof File)) request.timeout = "10m"; // A photo, on a slow line.
});

on("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { status, headers } = ctx.response;
  settle(ctx, status < 500);
  if (ctx.hx.redirect) {
    hangUp();
  } else if (ctx.answered) {
    event.preventDefault();
    ctx.answered(ctx.response, ctx.text);
    if (status < 400) apply({ revision: Number(headers.get("Inkhorn-Revision")), html: ctx.text });
  } else if (ctx.sourceElement.id === "redraw" && (tray.sent || !tray.open)) {
    event.preventDefault();
  } else if (status >= 400) {
    event.preventDefault();
    refuse(ctx.sourceElement, reason(ctx.response, ctx.text));
  } else if (ctx.sourceElement.id === "redraw") {
    clearRefusal();
  }
});

on("htmx:error", ({ detail: { ctx } }) => {
  if (ctx) settle(ctx, false);
  if (ctx?.answered) ctx.answered({ status: 599 }, "");
  else if (ctx?.sourceElement.matches("a, [type=file]")) refuse(ctx.sourceElement, page.unreachable);
});

const reason = (response, text) => (response.headers?.get("Content-Type")?.startsWith("text/plain") ? text : page.unreachable);

on("submit", (event) => {
  const form = event.target;
  const control = event.submitter || form;
  if ("plain" in form.dataset) return;
  event.preventDefault();
  clearRefusal();
  if (form.matches(".field")) return save(form);
  answeredOn = control.closest("#log > .card") || answeredOn;
  if (control.dataset.confirm && !confirm(control.dataset.confirm)) return;
  const address = control.getAttribute("formaction") || form.getAttribute("action");
  if ((control.getAttribute("formmethod") || form.getAttribute("method")) !== "post") return openTray(address, form, event, control);
  const file = $("[type=file]", form);
  if (file?.files[0]?.size > Number(file?.dataset.most)) return refuse(file.parentNode, file.dataset.tooLarge), form.reset();
  const typed = $("input:not([type])", form)?.value;
  const leavesTray = tray.contains(control) && !control.closest("[data-stay]");
  tray.sent = leavesTray; // Until the next input it is not redrawn: what it shows may be gone, or it shows a refusal.
  if (control.closest("[data-dismiss]")) (dismissed = revision), (answeredOn = null);
  const adder = control.closest(".suggesting");
  const answered = (response, text) => {
    control.classList.remove("busy");
    if (response.status >= 400) return refuse(control, reason(response, text));
    if ("reset" in form.dataset && typed === $("input:not([type])", form)?.value) form.reset();
    if (adder) $(".suggestions", adder).replaceChildren(), "chosen" in control.dataset && $("form", adder).reset();
    if (leavesTray) closeTray();
    if (response.headers.has("Inkhorn-Tray")) openTray(response.headers.get("Inkhorn-Tray"), $("#ask"), undefined, control);
  };
  control.classList.add("busy");
  form.sent = htmx.ajax("POST", address, { source: form, event, answered });
});

// The second tap of a double tap would otherwise land on whatever the first one left behind.
on("click", (event) => {
  if (event.detail > 1 && event.target.closest("button[form=act]:not([role=switch], [aria-keyshortcuts]), .go button, #log button")) event.preventDefault();
});

on("change", ({ target }) => "auto" in (target.form?.dataset || {}) && target.form.requestSubmit());

function refuse(control, text) {
  clearRefusal();
  const note = Object.assign(document.createElement("p"), { id: "refusal", className: "refusal", role: "alert", textContent: text });
  if (tray.open) return ($(".go", tray) || $("#tray-body")).prepend(note), note.scrollIntoView({ block: "nearest" });
  // Floated beside the control, where no redraw of a region can sweep it away.
  document.body.append(note);
  const box = control.getBoundingClientRect();
  const below = box.bottom + note.offsetHeight + 80 < innerHeight;
  note.style.top = `${Math.max(8, below ? box.bottom + 6 : box.top - note.offsetHeight - 6)}px`;
  note.style.left = `${Math.max(8, Math.min(box.left, innerWidth - note.offsetWidth - 8))}px`;
}

const clearRefusal = () => $("#refusal")?.remove();
on("pointerdown", () => $("body > #refusal")?.remove());

// ---- Trays

async function openTray(address, form, event, control) {
  const answered = (response, text) => {
    if (response.status >= 400) return refuse(control, reason(response, text));
    htmx.swap({ text, target: $("#tray-body"), swap: "innerHTML settle:0", sourceElement: tray });
    if (!tray.open) (tray.openedFrom = placeOf(control)), tray.showModal();
    else if (!tray.contains(document.activeElement)) $(".close", tray).focus();
    Object.assign(tray, { scrollTop: 0, sent: false });
  };
  htmx.ajax("GET", address, { source: form, event, answered });
}

async function closeTray() {
  if (await allSaved(tray)) tray.close(), refocus(tray.openedFrom);
}

tray.addEventListener("input", () => (tray.sent = false));
tray.addEventListener("toggle", ({ target }) => target.id === "tray-real" && target.open && $("input, button", target).focus(), true);
tray.addEventListener("cancel", (event) => (event.preventDefault(), closeTray()));
tray.addEventListener("close", () => tray.open || htmx.swap({ text: "", target: $("#tray-body"), swap: "innerHTML", sourceElement: tray }));
tray.addEventListener("click", (event) => event.target.closest("[data-close]") && closeTray());
tray.addEventListener("pointerdown", (event) => event.target === tray && closeTray());

// ---- Fields that save themselves

const unsaved = (root) => $$("form.field[data-dirty]", root);

// On a page where all else saves itself, a name left in an "Add" box is meant to be added.
const unadded = () => $$(":is(.on-edit, .on-guide) main form.adder[data-reset]").filter((form) => $("input:not([type])", form).value.trim());

function report(form, text, failed = false) {
  Object.assign($(".status", form), { textContent: text, className: failed ? "status failed" : "status" });
}

on("input", ({ target, isTrusted }) => {
  const form = target.closest("form.field");
  if (!form) return;
  form.dataset.dirty = "";
  form.edits = (form.edits || 0) + 1;
  clearTimeout(form.timer);
  report(form, "");
  if (!$(".conflict", form)) form.timer = setTimeout(() => save(form), isTrusted && !target.matches("[type=checkbox], select") ? 600 : 100);
});

on("focusout", ({ target }) => target.form?.matches(".field[data-dirty]") && !$(".conflict", target.form) && save(target.form));

// One save at a time per field, because each starts from the version that the last one made.
function save(form) {
  clearTimeout(form.timer);
  delete form.dataset.retry;
  return (form.saving = Promise.resolve(form.saving).then(() => "dirty" in form.dataset && send(form)));
}

function send(form) {
  const edits = form.edits;
  report(form, page.saving);
  const answered = ({ status, headers }, text) => {
    $(".conflict", form)?.remove();
    if (status < 400) {
      form.elements.seen.value = headers.get("Inkhorn-Version");
      if (edits !== form.edits) return;
      delete form.dataset.dirty;
      return report(form, page.saved);
    }
    if (status === 409) form.insertAdjacentHTML("beforeend", text);
    if (status === 429 || status >= 502) form.dataset.retry = "";
    report(form, status === 409 ? page.unsaved : `${page.unsaved}. ${reason({ headers }, text)}`, true);
  };
  return htmx.ajax("POST", form.getAttribute("action"), { source: form, answered });
}

async function allSaved(root) {
  const failedBefore = $(".status.failed", root); // They have been told, so a second try at leaving goes through.
  await Promise.all(unsaved(root).map(save));
  return Boolean(failedBefore) || !unsaved(root).length;
}

function mayRedrawField(form, fresh) {
  $("label[for]", form)?.replaceChildren($("label[for]", fresh).textContent);
  if ("dirty" in form.dataset || form.elements.seen.value === fresh.elements.seen.value) return false;
  // A morph leaves a focused or touched control alone, but this one has nothing unsaved in it.
  const values = $$("[name=value]", fresh);
  $$("[name=value]", form).forEach((control, index) => Object.assign(control, { value: values[index].value, checked: values[index].checked }));
  return true;
}

function settleConflict(choice) {
  const form = choice.form;
  const box = $(".conflict", form);
  const field = form.elements.value;
  const theirs = $("blockquote", box).textContent;
  const gap = field.matches("textarea") ? "\n\n" : " ";
  field.value = { both: theirs + gap + field.value, mine: field.value, theirs }[choice.dataset.keep];
  form.elements.seen.value = box.dataset.version;
  box.remove();
  save(form);
}

addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());

// ---- Small controls

function selectTab(chosen) {
  for (const tab of $$("[role=tab]")) {
    tab.ariaSelected = tab === chosen;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  const panel = document.getElementById(chosen.getAttribute("aria-controls"));
  panel.dispatchEvent(new Event("shown"));
  if (chosen.search) history.replaceState(null, "", chosen.search);
  if (chosen.getBoundingClientRect().top > innerHeight / 2) chosen.scrollIntoView({ behavior: "auto" });
}

function step(button) {
  const input = $("input", button.parentNode);
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// Between the page and the card that needs you, which is otherwise forty tabs away.
let skippedFrom;
function skip() {
  if ($("#dock").contains(document.activeElement) && skippedFrom?.isConnected) return skippedFrom.focus();
  skippedFrom = document.activeElement;
  fold(false);
  const card = $("#log > .docked") || $("#log > article");
  if (card) (card.tabIndex = -1), card.focus();
}

function fold(folded) {
  $("#dock").classList.toggle("folded", folded);
  $("#fold").ariaExpanded = !folded;
}

on("click", async (event) => {
  const control = event.target.closest("[role=tab], [data-step], [data-keep], #fold, a[href]:not([hx-get])");
  if (control?.id === "skip") return event.preventDefault(), skip();
  if (!control) return;
  if (control.matches("[role=tab]")) event.preventDefault(), selectTab(control);
  else if (control.matches("[data-step]")) step(control);
  else if (control.matches("[data-keep]")) settleConflict(control);
  else if (control.matches("#fold")) fold(control.ariaExpanded === "true");
  else if (unsaved().length || unadded().length) {
    event.preventDefault();
    const forms = unadded();
    await Promise.all(forms.map((form) => (form.requestSubmit(), form.sent)));
    if ((await allSaved(document)) && !(forms.length && $("#refusal"))) location.assign(control.href);
  }
});

on("keydown", (event) => {
  const { key, target } = event;
  const typing = tray.open || $("main").inert || target.matches("input:not([type=checkbox]), textarea, select") || event.ctrlKey || event.metaKey || event.altKey;
  const shortcut = !typing && !event.repeat && $(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (shortcut) event.preventDefault(), shortcut.id === "skip" || shortcut.focus(), shortcut.click();
  if (key === "Escape" && !tray.open) $(".handout button")?.click();
  const tab = target.matches("[role=tab]") && { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
  if (tab) tab.focus(), selectTab(tab);
});

// On a phone the docked card covers the foot of the page, so the page leaves room for it. The room never shrinks,
// which would move the page under the reader, and the card folds away from the keyboard.
let room = 240;
new ResizeObserver(([{ target }]) => {
  room = Math.max(room, target.offsetHeight);
  document.documentElement.style.setProperty("--dock", `${room}px`);
}).observe($("#dock"));
on("focusin", ({ target }) => target.matches("main textarea") && fold(true));
