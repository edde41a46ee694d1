// A game's facts in words.

/** @import { Player, Position, Result, Seat, Setup } from "./wire.js" */

import { html } from "./dom.js";
import { say, signed } from "./language.js";
import { memory } from "./memory.js";

/** @param {Player} player */
export const seatOf = (player) => Number(player[1]) - 1;

/** @param {number} seat */
export const playerAt = (seat) => /** @type {Player} */ (`P${seat + 1}`);

/** @param {Seat} seat */
export const isEngine = ({ level, strength }) => level !== undefined || strength !== undefined;

/**
 * Players of one name are told apart by their seats.
 * @param {Seat[]} seats
 */
export function namesOf(seats) {
  const names = seats.map(({ name, level, strength }, seat) => {
    if (name) return name;
    if (strength !== undefined) return say("engine-strength", { strength });
    return level ? say("engine-level", { level }) : say("player", { number: seat + 1 });
  });
  return names.map((name, seat) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${seat + 1})`));
}

/** @param {string} move */
export const moveName = (move) => (/^\d/.test(move) ? move : say(`move-${move}`));

/**
 * @param {string[]} names
 * @param {Result} result
 * @param {Position["players"]} players If they are known, those who share first place are named.
 */
export function resultHeadline(names, { winner, margin }, players = []) {
  if (!winner && names.length === 2) return say("draw");
  if (!winner) {
    const left = players.filter(({ resigned }) => !resigned);
    const best = left.filter(({ score }) => left.every((other) => other.score <= score)).map(({ player }) => names[seatOf(player)]);
    return best.length > 1 ? say("share-first", { names: new Intl.ListFormat(memory.language).format(best) }) : say("shared-first");
  }
  const name = names[seatOf(winner)];
  return margin === null ? say("wins", { name }) : say("wins-by", { name, margin });
}

/**
 * The dots that `player` holds and has not joined to the edge.
 * @param {Position} position
 * @param {Player} player
 */
export function looseDots({ dots }, player) {
  return dots.filter((dot) => !dot.grounded && (dot.player === player) !== dot.prisoner).map((dot) => dot.point);
}

/**
 * The dots that the grounding which ended the game gave up.
 * @param {Position} position
 */
export function givenUp(position) {
  const { result, last_move: last } = position;
  return result?.ending === "grounding" && last ? looseDots(position, last.player) : [];
}

/**
 * The arithmetic of a grounding by `player`.
 * @param {Position} position
 * @param {Player} player
 */
export function groundingSum(position, player) {
  const [own, other] = [position.players[seatOf(player)], position.players[1 - seatOf(player)]];
  const komi = player === "P2" ? position.rules.komi : -position.rules.komi;
  const terms = say("ground-sum", { captured: own.captures, lost: other.captures, given: looseDots(position, player).length });
  const komiTerm = komi === 0 ? "" : ` ${komi > 0 ? "+" : "−"} ${say("komi-term", { komi: Math.abs(komi) })}`;
  return `${terms}${komiTerm} = ${signed(own.grounding_margin ?? 0)}`;
}

/**
 * How the result came about.
 * @param {string[]} names
 * @param {Position} position
 */
export function explainResult(names, position) {
  const { result, last_move: last, players } = position;
  if (!result) return "";
  if (result.ending === "grounding" && last) {
    const given = givenUp(position).length;
    const grounded = say(given > 0 ? "grounded" : "grounded-clean", { name: names[seatOf(last.player)], given });
    return `${grounded} ${groundingSum(position, last.player)}.`;
  }
  if (result.ending === "resignation" && last?.move === "resign") return say("resigned-by", { name: names[seatOf(last.player)] });
  const scores = players.filter(({ resigned }) => !resigned).sort((a, b) => b.score - a.score);
  const count = scores.map(({ player, score }) => `${names[seatOf(player)]}: ${score}`).join("; ");
  const isCounted = result.margin !== null && scores.length > 1 && scores[0].score - scores[1].score === result.margin;
  return `${say(`ending-${result.ending}`)} ${isCounted ? say("final-count", { count }) : ""}`.trim();
}

/**
 * The size, the clock, the rule set, and the terms of this game.
 * @param {Position} position
 * @param {Partial<Setup>} setup
 */
export function describe({ width, height, rules, rule_set: set }, { clock, handicap } = {}) {
  const minutes = Number(((clock?.main ?? 0) / 60).toFixed(1));
  const overtime = { minutes, seconds: clock?.delay || (clock?.increment ?? 0) };
  const options = Object.entries(rules).filter(([name]) => name !== "players" && (set === "custom" || name === "komi" || name === "instant_win"));
  const terms = options.map(([name, value]) => {
    if (!value) return "";
    return value === true ? say(`rule-${name}`) : `${say(`rule-${name}`)}: ${typeof value === "string" ? say(`rule-${name}-${value}`) : value}`;
  });
  const facts = [
    `${width} × ${height}`,
    say(`set-${set}`),
    clock && say(clock.delay ? "about-delay" : "about-increment", overtime),
    handicap && `${say("handicap")}: ${handicap}`,
    ...terms,
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * A text whose vertices, which have a hyphen, are never broken over two lines.
 * @param {string} text
 */
export const unbroken = (text) => text.split(/(\b\d+-\d+\b)/).flatMap((part, index) => (index % 2 ? html("span", { class: "vertex" }, part) : part || []));
