// What a game and a study have in common: the field with its pencil, the row under it, and the card that says
// how things stand and asks questions.

/** @import { Drawing, Player, Position } from "./wire.js" */

import { Controls } from "./controls.js";
import { button, byId, clamp, html, input, onClicks, onValue, replaceIfChanged, setText, showOnly } from "./dom.js";
import { Field } from "./field.js";
import { say, sayError } from "./language.js";
import { memory } from "./memory.js";

/**
 * @typedef {object} Question
 * @property {string} text
 * @property {[label: string, action: () => unknown, kind?: "primary" | "cancel"][]} answers Escape gives the `cancel`.
 */

export class Board {
  /** @type {Question | null} */
  #question = null;
  /** @type {Drawing | undefined} */
  #drawn;
  #numbered = false;
  #move = 0;

  /**
   * @param {ConstructorParameters<typeof Controls>[1]} listener
   * @param {(move: number) => void} seek
   */
  constructor(listener, seek) {
    showOnly({ board: true, "go-home": true });
    this.field = new Field(byId("field", SVGSVGElement), { rulers: true });
    this.controls = new Controls(this.field, listener);
    onClicks({ place: () => this.controls.choose() });
    onValue("answers", "click", (index) => this.#question?.answers[Number(index)]?.[1]());
    input("slider").addEventListener("input", () => seek(input("slider").valueAsNumber));
    input("move-number").addEventListener("change", () => {
      const typed = Math.round(input("move-number").valueAsNumber);
      const wanted = Number.isNaN(typed) ? this.#move : clamp(typed, 0, Number(input("move-number").max));
      input("move-number").valueAsNumber = wanted;
      seek(wanted);
    });
  }

  /**
   * @param {Position} position
   * @param {Drawing} drawing What to draw in its place.
   */
  draw(position, drawing = position) {
    if (drawing === this.#drawn && memory.numbers === this.#numbered) return;
    [this.#drawn, this.#numbered] = [drawing, memory.numbers];
    byId("board").style.setProperty("--shape", `${position.height / position.width}`);
    this.field.draw(drawing, memory.numbers);
  }

  /**
   * Whether a dot or a base is on `vertex`.
   * @param {string} vertex
   */
  isCovered(vertex) {
    return Boolean(this.#drawn?.dots.some((dot) => dot.point === vertex) || this.#drawn?.bases.some((base) => base.points.includes(vertex)));
  }

  /** @param {Player | null} mover Who can put a dot now. */
  showAim(mover) {
    const { aim, touched, vertex } = this.controls;
    const writer = this.isCovered(vertex) ? null : mover;
    this.field.root.classList.toggle("open", mover !== null);
    this.field.aim(aim, writer);
    setText(byId("coordinates"), vertex);
    button("place").hidden = !(aim && touched && writer);
    setText(button("place"), say("place", { vertex }));
  }

  /**
   * @param {number} move
   * @param {number} length
   * @param {{ back: boolean, forward: boolean }} can
   */
  showMove(move, length, can) {
    this.#move = move;
    for (const control of [input("slider"), input("move-number")]) {
      control.max = `${length}`;
      if (control.type === "range" || control !== document.activeElement) control.valueAsNumber = move;
    }
    setText(byId("move-count"), `/ ${length}`);
    // A disabled button would drop the focus.
    for (const id of ["first", "back"]) button(id).ariaDisabled = `${!can.back}`;
    for (const id of ["last", "forward"]) button(id).ariaDisabled = `${!can.forward}`;
  }

  /**
   * @param {string} headline
   * @param {string} detail
   */
  showStatus(headline, detail) {
    setText(byId("status"), headline);
    setText(byId("detail"), detail);
    document.title = `${headline} · tochki`;
  }

  /** @param {Question | null} question */
  ask(question) {
    const hadFocus = byId("answers").contains(document.activeElement);
    this.#question = question;
    byId("question").hidden = !question;
    setText(byId("question-text"), question?.text ?? "");
    const answers = (question?.answers ?? []).map(([label, , kind], index) => html("button", { class: kind ?? "", "data-value": index }, label));
    replaceIfChanged(byId("answers"), answers);
    if (hadFocus && !byId("answers").contains(document.activeElement)) this.focusAnswer();
  }

  /** Puts the focus on the last answer, which is the harmless one, or with no question on the field. */
  focusAnswer() {
    const last = byId("answers").lastElementChild;
    (last instanceof HTMLElement ? last : this.field.root).focus({ preventScroll: true });
  }

  /** @param {unknown} cause */
  lose(cause) {
    showOnly({ board: false, lost: true });
    const word = () => setText(byId("lost-cause"), sayError(cause));
    document.addEventListener("settings", word);
    word();
  }
}
