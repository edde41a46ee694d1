// A game's facts in words.

/** @import { Player, Result, State } from "./wire.js" */

import { isPhrase, say } from "./language.js";

/** @param {Player} player */
export const seatOf = (player) => Number(player[1]) - 1;

/**
 * @param {State} state
 * @param {Player} player
 */
export function playerName(state, player) {
  const { name, level } = state.setup.seats[seatOf(player)];
  return name || (level ? say("engineLevel", level) : say("player", player[1]));
}

/** @param {string} move */
export const moveName = (move) => (move === "ground" || move === "pass" || move === "resign" ? say(move) : move);

/**
 * @param {State} state
 * @param {Result} result
 */
export function resultHeadline(state, { winner, margin }) {
  if (!winner) return say("draw");
  return margin === null ? say("wins", playerName(state, winner)) : say("winsBy", playerName(state, winner), margin);
}

/** @param {Result} result */
export function resultCause({ ending }) {
  const phrase = `ending_${ending}`;
  return isPhrase(phrase) ? say(phrase) : "";
}

/**
 * The size, the clock, and the rules that differ from the usual ones.
 * @param {State} state
 */
export function describe({ setup: { clock }, position: { width, height, rules } }) {
  const main = Number(((clock?.main ?? 0) / 60).toFixed(1));
  const facts = [
    `${width} × ${height}`,
    clock && (clock.delay ? say("aboutDelay", main, clock.delay) : say("aboutIncrement", main, clock.increment ?? 0)),
    rules.komi !== 0 && `${say("komi")} ${rules.komi}`,
    rules.scoring === "territory" && say("scoringTerritory"),
    !rules.grounding && say("aboutNoGrounding"),
    !rules.suicide && say("aboutNoSuicide"),
    rules.empty_bases && say("ruleEmptyBases"),
    rules.extra_turn && say("ruleExtraTurn"),
  ];
  return facts.filter(Boolean).join(" · ");
}
