// Shows what the host sends, raises a card, and sends back what was tapped. It knows no rules and no sentences.

import { allowBell, ring } from "./bell.js";
import { noteContents } from "./contents.js";
import { followHover, markPointed, revealPointed } from "./cursor.js";
import { all, slot } from "./front.js";
import { Link } from "./link.js";
import { morph } from "./morph.js";
import { withMotion } from "./motion.js";
import { isReflex, noteNewMoment, watchControls } from "./reflex.js";

/** Someone who has touched the page this recently is looking at it, and needs no bell. */
const LOOKING_MS = 8000;
/** Safari says only by this code that an Enter ends a composed word. */
const COMPOSING = 229;
const PRESSABLE = "[data-do]:not(form, select), [data-pick], [data-point], [data-why], [data-negate], [data-others]";

const root = document.documentElement;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** What the script needs beside the HTML, as `Painter.paint` in render.py gives it. */
let state = {
  files: "",
  key: "",
  lang: "",
  title: "",
  theme: "",
  deck: "",
  where: "",
  phase: "",
  base: 0,
  page: 0,
  pointed: "",
  moment: "",
  /** @type {string[]} */
  moments: [],
  call: "",
  hurried: false,
  moving: false,
  bell: "",
  whereabouts: "",
  spoken: "",
};
let picked = "";
let showsAllNumbers = false;
let touchedAt = 0;
/** @type {Element | null} */
let opener = null;

const link = new Link({
  patch,
  lost(isLost) {
    if (slot("lost").hidden !== isLost) return;
    slot("lost").hidden = !isLost;
    noteContents();
  },
  refused(why) {
    patch({ parts: { over: "", call: "", toast: "" }, state: { where: "door", phase: "" } });
    slot("why").textContent = why;
    slot("why").hidden = slot("again").hidden = false;
  },
});

/** @param {import("./link.js").Patch} patch */
function patch({ parts, state: changes }) {
  const before = state;
  state = { ...state, ...changes };
  if (!import.meta.url.includes(`${state.files}/`)) return location.reload(); // the host has been upgraded
  const wasAdvised = all("[data-advised]").length > 0;
  const wasCovered = slot("base").inert;
  const focused = document.activeElement;
  const noteChanges = watchControls();
  const change = () => {
    const { theme, deck, where, phase, page } = state;
    Object.assign(root.dataset, { theme, deck, where, phase, page });
    root.classList.toggle("at-table", state.phase !== "");
    root.classList.toggle("off-table", state.phase === "");
    for (const [id, html] of Object.entries(parts)) morph(slot(id), html);
    slot("base").inert = slot("over").hasChildNodes();
    if (state.moment !== before.moment) picked = "";
    if (state.moment !== before.moment) showsAllNumbers = false;
    if (state.moment !== before.moment || state.call !== before.call) noteNewMoment();
    pick((!wasAdvised && all("[data-advised]")[0]?.dataset.pick) || picked);
    markPointed(state.pointed);
    if (state.page === before.page) noteChanges(); // another page is what the person asked for
  };
  const moves = state.moving && !reducedMotion.matches;
  root.classList.toggle("moving", moves);
  if (moves && state.base === before.base && state.where === before.where) withMotion(change);
  else change();

  if (state.lang !== before.lang) root.lang = state.lang; // even the same value has the whole page styled anew
  if (state.title !== before.title) document.title = state.title;
  slot("why").hidden = true;
  if (state.key !== before.key) history.replaceState(history.state, "", `?${state.key}`);
  if (!history.state && all("[data-do=back]").length) history.pushState("inside", "");
  if (state.base !== before.base || state.where !== before.where) scrollTo(0, 0);
  if (!wasCovered && slot("base").inert) opener = focused;
  const isNewPage = state.page !== before.page || (state.where !== before.where && !slot("base").inert);
  const hasMoved = state.pointed !== before.pointed;
  const leadsToField = hasMoved && field() && field() !== focused;
  if (isNewPage || leadsToField || !focused?.isConnected) placeFocus(wasCovered && !slot("base").inert);
  if (hasMoved || isNewPage) requestAnimationFrame(revealPointed);
  if (state.call && state.call !== before.call) speak(slot("call-words").textContent ?? "");
  if (state.whereabouts && state.whereabouts !== before.whereabouts) speak(state.whereabouts);
  if (state.spoken && state.spoken !== before.spoken) speak(state.spoken);
  const isLooking = !document.hidden && performance.now() < touchedAt + LOOKING_MS;
  if (state.bell && state.bell !== before.bell && (!isLooking || before.bell)) ring();
  link.reached(state.moments);
}

/** The field that takes the focus, if it is on show. */
function field() {
  return all("[data-focus] input").find((input) => input.offsetWidth);
}

/** @param {string} key */
function point(key) {
  if (key !== state.pointed) link.send({ do: "point", option: key, moment: state.moment });
}

/**
 * Every number and every choice of a cell counts, in order. The cell on show may be several taps behind.
 * @param {string} id
 * @param {string | string[] | undefined} option
 */
function sendFromPad(id, option) {
  link.send({ do: id, option, moment: state.moment }, true);
  for (const input of all(".keypad input")) if (input instanceof HTMLInputElement) input.value = "";
  showsAllNumbers = false;
  pick(picked);
  field()?.focus();
}

/** @param {boolean} isBack Whether a dialog has just closed. */
function placeFocus(isBack) {
  const returnTo = isBack && opener instanceof HTMLElement && opener.matches("button") && opener.isConnected && opener;
  const target = returnTo || field() || all("h1, h2")[0];
  const { scrollX, scrollY } = window;
  target?.focus();
  if (target instanceof HTMLInputElement) target.select();
  else scrollTo(scrollX, scrollY); // Android has no `preventScroll`
}

/** @param {string} words */
function speak(words) {
  const line = document.createElement("p");
  line.textContent = words;
  slot("spoken").append(line);
  if (slot("spoken").children.length > 8) slot("spoken").firstElementChild?.remove();
}

/** @param {string} value The answer to raise; none if empty. */
function pick(value) {
  const isNew = value !== picked;
  picked = value;
  for (const others of all("[data-others]")) others.setAttribute("aria-expanded", String(showsAllNumbers));
  noteContents();
  for (const option of all("[data-pick]")) {
    option.setAttribute("aria-pressed", String(option.dataset.pick === value));
    if (isNew && option.dataset.pick === value && option.closest("#choice"))
      option.scrollIntoView({ block: "nearest" });
  }
  for (const words of all("[data-for]")) words.toggleAttribute("hidden", words.dataset.for !== value);
  for (const words of all("[data-unless-noted]")) words.hidden = all(".note:not([hidden])").length > 0;
  for (const button of all("#confirm")) button.toggleAttribute("disabled", !value);
  if (isNew) document.getElementById("why-not")?.remove();
}

function toggleOtherNumbers() {
  showsAllNumbers = !showsAllNumbers;
  pick(picked);
  field()?.focus();
  all("#choice :is([aria-pressed=true], [data-proposed])")[0]?.scrollIntoView({ block: "nearest", inline: "center" });
}

/** @param {string} words */
function tellWhyNot(words) {
  pick("");
  document.getElementById("why-not")?.remove();
  const line = Object.assign(document.createElement("p"), { id: "why-not", className: "warning" });
  line.textContent = words.replace(/[♣♦♥♠]/g, "$&\ufe0e"); // as text, never as emoji
  slot("prompt").append(line);
}

/**
 * @param {HTMLElement} control
 * @param {string | string[] | undefined} option
 */
function send(control, option) {
  const { do: id = "", moment = state.moment } = control.dataset;
  if (!state.hurried && isReflex(control)) return;
  if (control.closest(".keypad")) sendFromPad(id, option);
  else link.send({ do: id, option, moment });
}

/** @param {HTMLElement | undefined} control */
function press(control) {
  if (!control) return;
  const { pick: value, point: key, do: id, why, option, negate, others } = control.dataset;
  const number = control.parentElement?.querySelector("input");
  if (why) tellWhyNot(why);
  else if (others !== undefined) toggleOtherNumbers();
  else if (key !== undefined && control.closest(".writable")) sendFromPad("point", key);
  else if (key !== undefined && (key !== state.pointed || !id)) point(key);
  else if (negate !== undefined && number) {
    number.value = number.value.startsWith("-") ? number.value.slice(1) : `-${number.value}`;
    number.focus();
  } else if (value !== undefined && value !== picked) pick(value);
  else if (value !== undefined || control.id === "confirm") send(slot("confirm"), picked);
  else send(control, option);
}

addEventListener("click", (event) => {
  const target = event.target instanceof Element ? event.target : root;
  const control = target.closest(PRESSABLE);
  touchedAt = performance.now();
  allowBell();
  // Only a keyboard or a screen reader leaves the focus on a button, so that Enter stays the sensible next thing.
  if (event.detail) target.closest("button")?.blur();
  if (control instanceof HTMLElement) press(control);
  else if (target.id === "layer" && !all("input").length) press(all("[data-do=back]")[0]);
});

followHover(point);

// The phone's own way back closes what is open, before it leaves the page.
addEventListener("popstate", () => {
  if (state.key) history.replaceState(history.state, "", `?${state.key}`);
  if (!history.state) press(all("[data-do=back]")[0]);
});

addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) send(target, target.value);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  if (!(event.target instanceof HTMLFormElement)) return;
  const typed = [...event.target.querySelectorAll("input")].map((field) => field.value);
  send(event.target, typed);
});

addEventListener("keydown", (event) => {
  const target = event.target instanceof Element ? event.target : root;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.keyCode === COMPOSING) return;
  touchedAt = performance.now();
  allowBell();
  const fields = all("input");
  const nextField = target instanceof HTMLInputElement && fields[fields.indexOf(target) + 1];
  if (/^[-\d]$/.test(event.key) && all(".keypad").length) field()?.focus();
  else if (event.key === "Escape" && !event.repeat) press(all("[data-do=back], [data-do=menu]")[0]);
  else if (event.key !== "Enter") return;
  else if (event.repeat && !state.hurried) event.preventDefault();
  else if (nextField instanceof HTMLInputElement) {
    event.preventDefault();
    nextField.focus();
    nextField.select();
  } else if (!target.closest("button, a, input, select")) {
    event.preventDefault();
    press(all(picked ? "#confirm" : "[data-proposed]")[0] ?? all("[data-enter]")[0]);
  }
});

// The styles know whether this browser can show the page. One that cannot takes no place at the host.
if (!document.getElementById("too-old")?.offsetHeight) link.open();
