// Finding the right move with the engine's lips sealed: a problem, or another try at a mistake.

/** @import { Question } from "./board.js" */
/** @import { Tree } from "./tree.js" */
/** @import { Line, TurningPoint, Verdict } from "./wire.js" */

import { pick, say } from "./language.js";
import { moveName } from "./words.js";

/**
 * @typedef {object} Quiz
 * @property {number} node The position to solve.
 * @property {Line} answer
 * @property {string[]} right
 * @property {string | null} played The move of the game; a problem has none.
 */

/**
 * @param {Tree} tree
 * @param {number} node The position to solve.
 * @returns {Quiz}
 */
export function problemOf(tree, node) {
  const { children } = tree.at(node);
  const right = children.map((id) => tree.at(id)).flatMap(({ turn, mark }) => (turn && mark === "good" ? [turn[1]] : []));
  return { node, answer: tree.after(node), right, played: null };
}

/**
 * @param {TurningPoint} point
 * @returns {Quiz}
 */
export const retryOf = ({ before, better, played }) => ({ node: before, answer: better, right: [better[0][1]], played: played[0][1] });

/**
 * What to say to the solver, and the line to show on the field.
 * @param {Quiz} quiz
 * @param {Tree} tree
 * @param {number} node
 * @param {{ name: string, verdict: Verdict | null }} known The solver's name, and the engine's word on their move.
 * @param {{ again(): void, reveal(): void, leave(): void, next?: () => void }} actions
 * @returns {Question & { state: "asking" | "judging" | "right" | "wrong", line: Line }}
 */
export function judge(quiz, tree, node, { name, verdict }, { again, reveal, leave, next }) {
  /** @type {Question["answers"]} */
  const ways = [[say("reveal"), reveal], [say("leave-quiz"), leave, "cancel"]];
  if (node === quiz.node) {
    const text = quiz.played ? say("ask-retry", { name, move: moveName(quiz.played) }) : say("ask-problem", { name });
    return { state: "asking", text, answers: ways, line: [] };
  }
  const { turn, mark, comment = "" } = tree.at(node);
  const move = turn?.[1] ?? "";
  const line = tree.after(node);
  const isOpen = quiz.played !== null && move !== quiz.played;
  if (quiz.right.includes(move) || (isOpen && verdict?.mistake === false)) {
    const text = `${say(quiz.right.includes(move) ? "solved" : "good-too", { move: moveName(move) })} ${comment}`;
    /** @type {Question["answers"]} */
    const onwards = next ? [[say(quiz.played ? "next-mistake" : "next-problem"), next, "primary"]] : [];
    return { state: "right", text, answers: [...onwards, ways[1]], line };
  }
  if (isOpen && !verdict) return { state: "judging", text: say("judging"), answers: ways, line: [] };
  // The better move stays a secret.
  const refutation = verdict?.reasons.find(({ role }) => role === "answer");
  const cause = mark === "bad" ? comment : refutation ? pick(refutation.words) : "";
  const text = `${say(move === quiz.played ? "same-move" : "not-solved", { move: moveName(move) })} ${cause}`;
  return { state: "wrong", text, answers: [[say("retry"), again, "primary"], ...ways], line: mark === "bad" ? line : (refutation?.line.slice(1) ?? []) };
}
