// Talking to the server.

/** @import { Links, Message, Request, Setup } from "./wire.js" */

import { rememberVisit } from "./memory.js";

/** The server speaks at least every 15 seconds. */
const LONGEST_SILENCE = 40_000;
const LONGEST_PAUSE = 3000;
/** The refusals that no retry can cure. */
const FINAL = ["no_such_game", "wrong_key", "damaged_game"];

export class Refusal extends Error {
  /** @param {{ code: string, message: string }} refusal */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<T>}
 */
export async function call(path, options) {
  const response = await fetch(path, options);
  const body = await response.json();
  if (!response.ok) throw new Refusal(body);
  return body;
}

/**
 * Makes a game from a setup or a record, and goes to it.
 * @param {Setup | File} source
 */
export async function openGame(source) {
  const [path, body] = source instanceof File ? ["/records", source] : ["/games", JSON.stringify(source)];
  /** @type {Links} */
  const links = await call(path, { method: "POST", body });
  rememberVisit(links.host, { invitations: links.seats.map((link) => (link === links.host ? null : link)) });
  location.assign(links.host);
}

/** A game's socket, which comes back by itself. */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #failures = 0;

  /**
   * @param {string} link
   * @param {{ message(message: Message): void, down(cause?: Refusal): void, lost(cause: Refusal): void }} listener
   */
  constructor(link, listener) {
    this.link = link;
    this.listener = listener;
    this.#open();
  }

  /**
   * Returns whether the request was sent.
   * @param {Request} request
   */
  send(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(request));
    return true;
  }

  #open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.link}/socket`);
    this.#socket = socket;
    socket.onclose = () => this.#drop(socket);
    socket.onmessage = (event) => {
      this.#failures = 0;
      this.#after(LONGEST_SILENCE, () => this.#drop(socket));
      this.listener.message(JSON.parse(event.data));
    };
    this.#after(LONGEST_SILENCE, () => this.#drop(socket));
  }

  /** @param {WebSocket} socket */
  async #drop(socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
    clearTimeout(this.#timer);
    this.listener.down();
    // A browser never tells why a socket was refused, but a plain request does.
    const cause = await call(`${this.link}/position/0`, { signal: AbortSignal.timeout(LONGEST_PAUSE) }).catch((error) => error);
    if (cause instanceof Refusal) {
      if (FINAL.includes(cause.code)) return this.listener.lost(cause);
      this.listener.down(cause);
    }
    this.#after(Math.min(200 * 2 ** this.#failures++, LONGEST_PAUSE), () => this.#open());
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
