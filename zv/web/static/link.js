// The socket to the host. It replaces itself whenever the host does not answer, and loses no tap on the way.

/**
 * @typedef {{id: string, do: string, option?: string | string[], moment: string}} Tap
 * @typedef {{parts: Record<string, string>, state: object}} Patch
 * @typedef {{patch(patch: Patch): void, lost(isLost: boolean): void, refused(why: string): void}} Listener
 */

const HEARTBEAT_MS = 4000;
const ANSWER_MS = 2000;
const CONNECT_MS = 4000;
const RETRY_MS = [100, 300, 600, 1000];
/** After coming back, a tap waits this long for the moment that it was meant for. */
const STALE_MS = 5000;
/** The host knows only so many taps again, if they come a second time: see `_REMEMBERED_TAPS` in visit.py. */
const MOST_ON_THEIR_WAY = 16;

export class Link {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    /** @type {Map<Tap, WebSocket | undefined>} Taps that the host has not heard, and where each was sent last. */
    this.unheard = new Map();
    /** @type {string[]} */
    this.moments = [];
    this.tries = 0;
    this.timer = 0;
    this.waiting = false;
    this.backAt = 0;
    this.ended = false;
  }

  open() {
    for (const event of ["pageshow", "online", "visibilitychange"]) addEventListener(event, () => this.check());
    addEventListener("offline", () => this.drop());
    this.connect();
  }

  /**
   * @param {Omit<Tap, "id">} tap
   * @param {boolean} addsUp Whether each such tap counts, as on the score pad.
   */
  send(tap, addsUp = false) {
    // A second tap on a control replaces one that was not sent yet, and is dropped if the same is on its way.
    for (const [earlier, socket] of this.unheard) {
      if (addsUp || earlier.do !== tap.do || earlier.moment !== tap.moment) continue;
      if (!socket) this.unheard.delete(earlier);
      else if (String(earlier.option) === String(tap.option)) return;
    }
    this.unheard.set({ ...tap, id: Math.random().toString(36).slice(2) }, undefined);
    this.flush();
  }

  /** @param {string[]} moments The moments that a tap may name now, as the present socket told them. */
  reached(moments) {
    this.moments = moments;
    this.flush();
  }

  flush() {
    if (this.socket?.readyState !== WebSocket.OPEN || !this.moments.length) return;
    let onTheirWay = 0;
    for (const [tap, socket] of this.unheard) {
      if (onTheirWay === MOST_ON_THEIR_WAY) return;
      if (socket === this.socket) onTheirWay++;
      else if (this.moments.includes(tap.moment)) {
        onTheirWay++;
        this.unheard.set(tap, this.socket);
        this.ask(tap);
      } else if (performance.now() > this.backAt + STALE_MS) this.unheard.delete(tap);
    }
  }

  connect() {
    const path = location.pathname.replace(/\/$/, "");
    const socket = new WebSocket(`ws://${location.host}${path}/ws${location.search}`);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      const text = new TextDecoder().decode(data);
      if (text.startsWith("{")) this.hear(JSON.parse(text)); // else the port is full, and the socket closes next
    };
    socket.onclose = () => this.drop();
    this.socket = socket;
    this.after(CONNECT_MS, () => this.drop(), true);
  }

  /** @param {Patch | {heard: string} | {refused: string}} message */
  hear(message) {
    if (!this.moments.length) this.backAt = performance.now();
    this.tries = 0;
    this.after(HEARTBEAT_MS, () => this.check());
    this.listener.lost(false);
    if ("refused" in message) {
      this.ended = true;
      this.listener.refused(message.refused);
    } else if ("heard" in message) {
      for (const tap of this.unheard.keys()) if (tap.id === message.heard) this.unheard.delete(tap);
      this.flush();
    } else this.listener.patch(message);
    if ([...this.unheard.values()].includes(this.socket)) this.after(ANSWER_MS, () => this.drop(), true);
  }

  /** Send a heartbeat, or connect. A phone that wakes up cannot tell whether its socket is still alive. */
  check() {
    if (this.socket?.readyState === WebSocket.OPEN) this.ask({ id: "" });
    else if (!this.socket && !this.ended) this.connect();
  }

  /** @param {{id: string}} message */
  ask(message) {
    this.socket?.send(new TextEncoder().encode(JSON.stringify(message)));
    if (!this.waiting) this.after(ANSWER_MS, () => this.drop(), true);
  }

  drop() {
    if (this.socket) {
      this.socket.onclose = this.socket.onmessage = null;
      this.socket.close();
    }
    this.socket = undefined;
    this.moments = [];
    if (this.ended) return;
    this.listener.lost(true);
    this.after(RETRY_MS[this.tries++] ?? 1500, () => this.check());
  }

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  after(ms, then, waiting = false) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
    this.waiting = waiting;
  }
}
