// Each player's card: name, presence, count and clock.

/** @import { Player, Position, State } from "./wire.js" */

import { byId, html, replaceIfChanged, setText } from "./dom.js";
import { say } from "./language.js";
import { seatOf } from "./words.js";

const LOW_TIME = 15_000;

/** @param {number} milliseconds */
function clockFace(milliseconds) {
  const total = Math.ceil(Math.max(milliseconds, 0) / 1000);
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const parts = hours > 0 ? [hours, minutes, seconds] : [minutes, seconds];
  return parts.map((part, index) => `${part}`.padStart(index > 0 ? 2 : 1, "0")).join(":");
}

export class PlayerCard {
  #name = html("span", { class: "name" });
  #nameBox = html("input", { class: "name", maxlength: 40 });
  #note = html("small", { class: "presence" });
  #counts = html("div", { class: "counts" });
  #clock = html("span", { class: "clock", hidden: "" });

  /**
   * @param {Player} player
   * @param {(name: string) => void} [rename] If this page may.
   */
  constructor(player, rename) {
    this.player = player;
    const name = rename ? this.#nameBox : this.#name;
    this.card = html("div", { class: `player card ${player}` }, html("i", { class: "swatch" }), name, this.#note, this.#counts, this.#clock);
    this.#nameBox.addEventListener("change", () => rename?.(this.#nameBox.value.trim()));
    this.#nameBox.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#nameBox.value = this.#name.textContent ?? "";
      if (key === "Enter" || key === "Escape") this.#nameBox.blur();
    });
    byId("players").append(this.card);
  }

  /**
   * @param {string} name
   * @param {string} note
   * @param {Position} position
   */
  show(name, note, position) {
    const { captures, score } = position.players[seatOf(this.player)];
    setText(this.#name, name);
    this.#name.title = name;
    if (this.#nameBox !== document.activeElement) this.#nameBox.value = name;
    this.#nameBox.ariaLabel = this.#nameBox.title = say("change-name");
    setText(this.#note, note);
    /** @type {(kind: string, value: number) => HTMLElement} */
    const count = (kind, value) => html("span", { class: kind }, html("b", {}, `${value}`), " ", say(kind));
    const countsLand = position.rules.scoring !== "dots";
    replaceIfChanged(this.#counts, [...(countsLand ? [count("score", score)] : []), count("captures", captures)]);
    this.card.classList.toggle("to-move", position.to_move === this.player);
  }

  /**
   * @param {State} state
   * @param {number} now The server's time.
   */
  tick({ clocks, turn_began: began, position, setup }, now) {
    this.#clock.hidden = !clocks;
    if (!clocks) return;
    const running = began !== null && position.to_move === this.player;
    const delayLeft = (setup.clock?.delay ?? 0) * 1000 - (running ? Math.max(now - began, 0) : 0);
    const main = clocks[seatOf(this.player)] + Math.min(delayLeft, 0);
    const delay = running && delayLeft > 0 ? [html("small", {}, `+${Math.ceil(delayLeft / 1000)} `)] : [];
    this.#clock.replaceChildren(...delay, clockFace(main));
    this.#clock.classList.toggle("running", running);
    this.#clock.classList.toggle("low", running && main + Math.max(delayLeft, 0) < LOW_TIME);
  }
}
