// The box for the comment on the move in view. What is typed is saved by itself, to the move that it was typed for.

import { byId } from "./dom.js";

const PAUSE = 700;

/** @typedef {{ game: number, node: number }} Place */

export class CommentBox {
  #box = byId("comment", HTMLTextAreaElement);
  /** @type {Place} */
  #place = { game: -1, node: -1 };
  #isDirty = false;
  #unsaved = 0;
  #timer = 0;

  /** @param {(place: Place, text: string) => Promise<unknown>} store */
  constructor(store) {
    this.store = store;
    this.#box.addEventListener("input", () => {
      this.#isDirty = true;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#save(), PAUSE);
    });
    this.#box.addEventListener("blur", () => this.#save());
    this.#box.addEventListener("keydown", ({ key }) => key === "Escape" && this.#box.blur());
    addEventListener("beforeunload", (event) => {
      this.#save();
      if (this.#unsaved > 0) event.preventDefault();
    });
  }

  async #save() {
    if (!this.#isDirty) return;
    this.#isDirty = false;
    this.#unsaved++;
    await this.store(this.#place, this.#box.value);
    this.#unsaved--;
  }

  /**
   * @param {Place} place
   * @param {string} text
   * @param {boolean} canEdit
   */
  show(place, text, canEdit) {
    const hasMoved = place.game !== this.#place.game || place.node !== this.#place.node;
    if (hasMoved) this.#save();
    this.#place = place;
    this.#box.hidden = !canEdit;
    const isTyping = this.#isDirty || this.#unsaved > 0 || document.activeElement === this.#box;
    if (hasMoved || !isTyping) this.#box.value = text;
  }
}
