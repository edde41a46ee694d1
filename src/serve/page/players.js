// Each player's card: name, presence, captures, territory and clock.

/** @import { Player, Position, Presence, State } from "./wire.js" */

import { byId, html, setText } from "./dom.js";
import { say } from "./language.js";
import { playerName, seatOf } from "./words.js";

const LOW_TIME = 15_000;

/** @param {number} milliseconds */
function clockFace(milliseconds) {
  const total = Math.ceil(Math.max(milliseconds, 0) / 1000);
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const parts = hours > 0 ? [hours, minutes, seconds] : [minutes, seconds];
  return parts.map((part, index) => `${part}`.padStart(index > 0 ? 2 : 1, "0")).join(":");
}

export class PlayerCard {
  #name = html("input", { class: "name", maxlength: 40 });
  #note = html("small", { class: "presence" });
  #captures = html("span", { class: "captures" });
  #territory = html("span", { class: "territory" });
  #clock = html("span", { class: "clock" });

  /**
   * @param {Player} player
   * @param {(name: string) => void} rename
   */
  constructor(player, rename) {
    this.player = player;
    const counts = html("div", { class: "counts" }, this.#captures, this.#territory);
    this.card = html("div", { class: `player card ${player}` }, html("i", { class: "swatch" }), this.#name, this.#note, counts, this.#clock);
    this.#name.onchange = () => rename(this.#name.value.trim());
    this.#name.onkeydown = ({ key }) => key === "Enter" && this.#name.blur();
    byId("players").append(this.card);
  }

  /**
   * @param {State} state
   * @param {Position} position The position on show.
   * @param {Player[]} own The seats that this page holds.
   * @param {Presence | undefined} presence
   */
  show(state, position, own, presence) {
    const { player } = this;
    const [seat, standing] = [state.setup.seats[seatOf(player)], position.players[seatOf(player)]];
    const mine = own.includes(player);
    const away = !seat.level && !state.position.result && !state.record && presence?.online.includes(player) === false;
    if (this.#name !== document.activeElement) this.#name.value = playerName(state, player);
    this.#name.disabled = !mine;
    this.#name.ariaLabel = this.#name.title = say(mine ? "changeName" : "name");
    setText(this.#note, standing.resigned ? say("resigned") : away ? say("away") : mine && own.length === 1 ? say("you") : "");
    this.#captures.replaceChildren(html("b", {}, `${standing.captures}`), " ", say("captures"));
    this.#territory.replaceChildren(html("b", {}, `${standing.territory}`), " ", say("territory"));
    this.card.classList.toggle("to-move", position.to_move === player && !(state.position.result && position === state.position));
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
