// Stepping through the moves of a game. The address keeps the move in view.

/** @import { Line, Position } from "./wire.js" */

import { onClicks, toast } from "./dom.js";
import { sayError } from "./language.js";
import { call } from "./server.js";

export class History {
  /**
   * The earlier position on show; null while the page follows the game.
   * @type {Position | null}
   */
  position = null;
  /** @type {number | null} */
  #wanted = null;
  /** @type {Line | null} */
  #moves = null;
  #fetching = false;

  /**
   * @param {string} link
   * @param {() => void} changed
   */
  constructor(link, changed) {
    this.link = link;
    this.changed = changed;
    onClicks({
      first: () => this.goTo(0),
      back: () => this.goTo(this.number - 1),
      forward: () => this.goTo(this.number + 1),
      last: () => this.goTo(Infinity),
    });
    addEventListener("hashchange", () => this.#goToAddress());
  }

  get number() {
    return this.#wanted ?? this.#moves?.length ?? 0;
  }

  get isLive() {
    return this.#wanted === null;
  }

  /** @param {Line} moves */
  follow(moves) {
    const [before, { number }] = [this.#moves, this];
    this.#moves = moves;
    if (!before) this.#goToAddress();
    else if (!this.isLive && (number >= moves.length || `${moves.slice(0, number)}` !== `${before.slice(0, number)}`)) this.goTo(Infinity);
  }

  #goToAddress() {
    this.goTo(Number(location.hash.match(/^#move=(\d+)$/)?.[1] ?? Infinity));
  }

  /** @param {number} number */
  goTo(number) {
    this.#wanted = number >= (this.#moves?.length ?? 0) ? null : Math.max(number, 0);
    if (this.#wanted === null) this.position = null;
    setAddress(this.#wanted === null ? "" : `#move=${this.#wanted}`);
    this.changed();
    this.#fetch();
  }

  /** One request at a time, so that dragging the slider skips positions instead of queueing them. */
  async #fetch() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#wanted !== null && this.#wanted !== this.position?.move_number) {
      try {
        /** @type {Position} */
        const position = await call(`${this.link}/position/${this.#wanted}`);
        if (this.#wanted !== null) this.position = position;
      } catch (error) {
        toast(sayError(error));
        this.#wanted = this.position?.move_number ?? null;
      }
      this.changed();
    }
    this.#fetching = false;
  }
}

/** Browsers refuse a page that changes its address more often than this, in milliseconds. */
const ADDRESS_PAUSE = 350;
/** @type {string | null} */
let dueAddress = null;
let isPausing = false;

/** @param {string} fragment */
export function setAddress(fragment) {
  dueAddress = fragment;
  if (isPausing || fragment === location.hash) return;
  history.replaceState(null, "", location.pathname + fragment);
  [dueAddress, isPausing] = [null, true];
  setTimeout(() => {
    isPausing = false;
    if (dueAddress !== null) setAddress(dueAddress);
  }, ADDRESS_PAUSE);
}
