// Around textual-serve's terminal: a font size that fits the table, a keyboard on request, and the way back.
"use strict";

const FAULT = 4005; // `Ending.FAULT` in session.py
const terminal = document.getElementById("terminal");
const keyboard = document.getElementById("keyboard");
const again = document.getElementById("again");
const notice = document.getElementById("notice");

// The largest font with which this many cells fit. A cell is at most 0.61 by 1.36 times the font size.
function fontFor(columns, rows) {
  return Math.floor(Math.min((terminal.clientWidth - 20) / columns / 0.61, terminal.clientHeight / rows / 1.36));
}

// The roomy table where its letters stay readable, and never less than the 80×24 that the app needs.
function chooseFont() {
  return Math.max(4, Math.min(Math.max(fontFor(120, 36), 15), fontFor(80, 24)));
}

function tell(what) {
  for (const line of notice.querySelectorAll("p")) line.hidden = line.dataset.for !== what;
  again.hidden = what === "lost";
  notice.hidden = false;
}

async function reloadOnceHostAnswers() {
  try {
    await fetch("icon.svg", { cache: "no-store" });
    location.reload();
  } catch {
    setTimeout(reloadOnceHostAnswers, 2000);
  }
}

function showKeyboard(on) {
  const input = terminal.querySelector("textarea");
  keyboard.setAttribute("aria-pressed", on);
  input.inputMode = on ? "text" : "none";
  input.blur();
  input.focus();
}

// The terminal makes its own socket, and this is the only way to hear from it.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", () => (notice.hidden = true), { once: true });
    this.addEventListener("message", ({ data }) => {
      const [kind, sentence] = typeof data === "string" ? JSON.parse(data) : [];
      if (kind === "refusal") notice.querySelector(`[data-for="${FAULT}"]`).textContent = sentence;
    });
    this.addEventListener("open", () => showKeyboard(document.body.dataset.newGuest === "true"));
    this.addEventListener("close", ({ code }) => {
      tell(code >= 4000 ? String(code) : "lost");
      if (code < 4000) setTimeout(reloadOnceHostAnswers, 1000);
    });
  }

  send(message) {
    if (this.readyState !== this.OPEN) return;
    super.send(message);
    if (message === '["stdin","\\r"]' && keyboard.getAttribute("aria-pressed") === "true") showKeyboard(false);
  }
};

again.onclick = () => location.reload();
keyboard.onclick = () => showKeyboard(keyboard.getAttribute("aria-pressed") !== "true");

// The terminal measures its cells once, so it starts after the font is in, and anew if the table no longer fits.
const startTerminal = window.onload;
window.onload = async () => {
  await document.fonts.load('16px "Roboto Mono"').catch(() => {});
  const font = chooseFont();
  terminal.dataset.fontSize = font;
  terminal.dataset.sessionWebsocketUrl = `ws://${location.host}/ws`;
  startTerminal();

  let settling;
  window.addEventListener("resize", () => {
    clearTimeout(settling);
    settling = setTimeout(() => {
      const typing = keyboard.offsetParent && keyboard.getAttribute("aria-pressed") === "true";
      if (notice.hidden && !typing && (font > Math.max(4, fontFor(80, 24)) || font < 0.7 * chooseFont())) location.reload();
    }, 500);
  });
};
