// Talking to the server.

/** @import { ErrorReply, Links, Message, Reply, Request } from "./wire.js" */

import { rememberVisit } from "./memory.js";

/** After this long without a word the server is asked for one. */
const QUIET = 2000;
const LONGEST_OPENING = 15_000;
const LONGEST_PAUSE = 3000;
/** The refusals that no retry can cure. */
const FINAL = ["no_such_game", "wrong_key", "damaged_game"];
const REPLIES = ["ok", "error", "rings", "position", "place", "game"];

export class Refusal extends Error {
  /** Whether the request had been sent before, on a connection that died. It may have been carried out then. */
  repeated = false;

  /** @param {ErrorReply} refusal */
  constructor({ code, message, words }) {
    super(message);
    this.code = code;
    this.words = words;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/**
 * @template T
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<T>}
 */
export const call = async (path, options) => (await request(path, options)).json();

/**
 * Makes a game or a study, and returns its maker's link.
 * @param {"/games" | "/studies" | "/studies/new"} route
 * @param {BodyInit} body
 */
export async function create(route, body) {
  /** @type {Links} */
  const { host } = await call(route, { method: "POST", body });
  rememberVisit(host, {});
  return host;
}

/**
 * Makes a study of the record of a game, or of another study.
 * @param {string} link
 */
export const copyToStudy = async (link) => create("/studies", await (await request(`${link}/record`)).blob());

/** @typedef {{ request: Request, repeats: boolean, sent: number, resolve(reply: Reply): void, reject(cause: Error): void }} Asked */

/** A socket that notices its own death, and comes back by itself. */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /**
   * The requests that have no answer yet, in order.
   * @type {Asked[]}
   */
  #asked = [];
  #isUp = false;
  #timer = 0;
  #failures = 0;

  /**
   * @param {string} link
   * @param {number} patience How long the server may be silent while it owes an answer.
   * @param {{ message(message: Message): void, down(cause?: Refusal): void, lost(cause: Refusal): void }} listener
   */
  constructor(link, patience, listener) {
    this.link = link;
    this.patience = patience;
    this.listener = listener;
    this.#open();
  }

  /**
   * @template {Reply} [R=Reply]
   * @param {Request} wanted
   * @param {{ repeats?: boolean }} [options] Whether to send it again on a new connection, where twice does no harm.
   * @returns {Promise<R>}
   */
  ask(wanted, { repeats = false } = {}) {
    return new Promise((resolve, reject) => {
      if (!this.#isUp && !repeats) return reject(new Error("no connection"));
      const asked = { request: wanted, repeats, sent: 0, resolve: /** @type {Asked["resolve"]} */ (resolve), reject };
      if (this.#asked.push(asked) === 1 && this.#isUp) this.#watch();
      if (this.#isUp) this.#send(asked);
    });
  }

  /** @param {Asked} asked */
  #send(asked) {
    asked.sent++;
    this.#socket?.send(JSON.stringify(asked.request));
  }

  #open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.link}/socket`);
    this.#socket = socket;
    socket.addEventListener("close", () => socket === this.#socket && this.#drop());
    socket.addEventListener("message", ({ data }) => socket === this.#socket && this.#hear(JSON.parse(data)));
    this.#after(LONGEST_OPENING, () => this.#drop());
  }

  /** @param {Message | Reply} message */
  #hear(message) {
    if (!this.#isUp) for (const asked of this.#asked) this.#send(asked);
    [this.#isUp, this.#failures] = [true, 0];
    const asked = REPLIES.includes(message.type) ? this.#asked.shift() : undefined;
    this.#watch();
    if (!asked) this.listener.message(/** @type {Message} */ (message));
    else if (message.type === "error") asked.reject(Object.assign(new Refusal(message), { repeated: asked.sent > 1 }));
    else asked.resolve(/** @type {Reply} */ (message));
  }

  #watch() {
    if (this.#asked.length > 0) this.#after(this.patience, () => this.#drop());
    else this.#after(QUIET, () => this.ask({ type: "ping" }).catch(() => {}));
  }

  async #drop() {
    this.#socket?.close();
    [this.#socket, this.#isUp] = [undefined, false];
    clearTimeout(this.#timer);
    for (const asked of this.#asked) if (!asked.repeats) asked.reject(new Error("the connection died"));
    this.#asked = this.#asked.filter((asked) => asked.repeats);
    this.listener.down();
    // A browser never tells why a socket was refused, but a plain request does.
    const cause = await call(`${this.link}/state`, { signal: AbortSignal.timeout(LONGEST_PAUSE) }).catch((error) => error);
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
