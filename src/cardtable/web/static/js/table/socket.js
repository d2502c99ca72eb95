// The socket to the server, which comes back by itself when it drops.

import { tablePath } from "../api.js";

const REFUSED = 4000;
const IDLE = 4001;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 4000;
const GAP_MS = 65; // Keeps the fastest play under the server's limit on messages.

export class TableSocket {
  #socket;
  #retryMs = FIRST_RETRY_MS;
  #freeAt = 0;

  /** `handlers` has a function for each type of message, and for each turn of the connection. */
  constructor(handlers) {
    this.handlers = handlers;
    this.connect();
  }

  /** Connect afresh, which also presents a seat that has just been taken. */
  connect() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${tablePath()}/socket`);
    this.#socket.onclose = (event) => this.#closed(event);
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#retryMs = FIRST_RETRY_MS;
      this.handlers.connected();
      this.handlers[message.type](message);
    };
  }

  /**
   * A message sent while the socket is down is lost: it would be stale by the time it arrived.
   * @param {PageMessage} message
   */
  send(message) {
    const now = performance.now();
    const wait = Math.max(0, this.#freeAt - now);
    this.#freeAt = now + wait + GAP_MS;
    setTimeout(
      () =>
        this.#socket.readyState === WebSocket.OPEN && this.#socket.send(JSON.stringify(message)),
      wait,
    );
  }

  #closed({ code, reason }) {
    if (code === REFUSED) return this.handlers.turnedAway(reason);
    if (code === IDLE) return this.handlers.idle(reason);
    setTimeout(() => this.connect(), this.#retryMs * (1 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    return this.handlers.lost(reason);
  }
}
