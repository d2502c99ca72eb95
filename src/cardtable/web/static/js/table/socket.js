// The socket to the server, which comes back by itself when it drops or goes silent.

import { tablePath } from "../api.js";

const REFUSED = 4000;
const IDLE = 4001;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 4000;
const SILENCE_MS = 4500; // The server pings after 2 s of silence.
const LONGEST_HANDSHAKE_MS = 16000;
const GAP_MS = 65; // Keeps the fastest play under the server's limit on messages.

/**
 * @typedef {object} Handlers
 * @property {(message: Exclude<ServerMessage, Ping>) => void} message
 * @property {() => void} connected
 * @property {(reason: string) => void} lost it is trying again
 * @property {(reason: string) => void} idle it waits for `connect`
 * @property {(reason: string) => void} turnedAway for good
 */

export class TableSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {"connecting" | "up" | "retrying" | "stopped"} */
  #state = "connecting";
  /** Ends a silence, or the wait before a retry. */
  #timer = 0;
  #retryMs = FIRST_RETRY_MS;
  #handshakeMs = SILENCE_MS;
  #heardAt = 0;
  #freeAt = 0;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.handlers = handlers;
    this.connect();
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  connect() {
    this.#hangUp("connecting");
    const origin = location.origin.replace("http", "ws");
    this.#socket = new WebSocket(`${origin}${tablePath()}/socket`);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = ({ code, reason }) => this.#lose(code, reason);
    this.#socket.onerror = () => this.#lose();
    this.#timer = setTimeout(() => {
      this.#handshakeMs = Math.min(2 * this.#handshakeMs, LONGEST_HANDSHAKE_MS); // It may be slow.
      this.#lose();
    }, this.#handshakeMs);
  }

  /**
   * Whether it was sent. Nothing is kept while the socket is down: it would be stale by the end.
   * @param {Action & {turn: string}} message
   */
  send(message) {
    const socket = this.#socket;
    if (this.#state !== "up" || !socket) return false;
    const now = performance.now();
    const wait = Math.max(0, this.#freeAt - now);
    this.#freeAt = now + wait + GAP_MS;
    setTimeout(() => socket === this.#socket && socket.send(JSON.stringify(message)), wait);
    return true;
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), SILENCE_MS);
    this.#heardAt = Date.now(); // Unlike the timers, this clock runs while a phone sleeps.
    if (this.#state !== "up") {
      [this.#state, this.#retryMs, this.#handshakeMs] = ["up", FIRST_RETRY_MS, SILENCE_MS];
      this.handlers.connected();
    }
    if (message.type === "ping") this.#socket?.send(JSON.stringify({ type: "pong" }));
    else this.handlers.message(message);
  }

  #lose(code = 0, reason = "") {
    this.#hangUp(code === REFUSED || code === IDLE ? "stopped" : "retrying");
    if (code === REFUSED) return this.handlers.turnedAway(reason);
    if (code === IDLE) return this.handlers.idle(reason);
    this.#timer = setTimeout(() => this.connect(), this.#retryMs * (1 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    return this.handlers.lost(reason);
  }

  /** The page is shown again, or the network is back: wait no longer. */
  #wake() {
    const isWell = this.#state === "up" && Date.now() - this.#heardAt < SILENCE_MS;
    if (isWell || this.#state === "stopped") return;
    this.#lose();
    this.connect();
  }

  /** @param {"connecting" | "retrying" | "stopped"} state */
  #hangUp(state) {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = this.#socket.onerror = null;
    this.#socket?.close();
    [this.#socket, this.#state] = [null, state];
  }
}
