// A game's review: its graph, and its panel.

/** @import { Tree } from "./tree.js" */
/** @import { Progress, Review, TurningPoint } from "./wire.js" */

import { button, byId, clamp, html, onValue, replaceIfChanged, setText, showOnly, svg } from "./dom.js";
import { percent, pick, say, signed } from "./language.js";
import { ROOT } from "./tree.js";
import { moveName, playerAt, unbroken } from "./words.js";

/**
 * How many moves the main line has gained since its review; null if it has none, or has changed otherwise.
 * @param {Tree} tree
 */
function unreviewedMoves(tree) {
  const [moves, reviewed] = [tree.line(ROOT).filter(({ turn }) => turn), tree.review?.course.slice(1)];
  return reviewed?.every(({ node }, index) => node === moves[index]?.id) ? moves.length - reviewed.length : null;
}

export class ReviewPanel {
  /** @type {Review | null} */
  #review = null;

  /** @param {{ go(node: number): void, retry(point: TurningPoint): void, reveal(point: TurningPoint): void }} listener */
  constructor(listener) {
    const graph = byId("graph", SVGSVGElement);
    /** @param {PointerEvent} event */
    const seek = ({ clientX, buttons }) => {
      const [{ left, width }, course] = [graph.getBoundingClientRect(), this.#review?.course ?? []];
      if (buttons === 1) listener.go(course[Math.round(clamp((clientX - left) / width, 0, 1) * (course.length - 1))].node);
    };
    graph.addEventListener("pointerdown", seek);
    graph.addEventListener("pointermove", seek);
    onValue("turning-points", "click", (value) => {
      const [action, index] = value.split(" ");
      const point = this.#review?.turning_points[Number(index)];
      if (point && (action === "retry" || action === "reveal")) listener[action](point);
      else if (point) listener.go(point.node);
    });
  }

  /**
   * Whether the tree has a review of its main line as it is now.
   * @param {Tree} tree
   */
  static isCurrent(tree) {
    return unreviewedMoves(tree) === 0;
  }

  /**
   * @param {Tree} tree
   * @param {number} node
   * @param {string[]} names
   * @param {Progress | null} progress
   * @param {boolean} canEdit
   */
  show(tree, node, names, progress, canEdit) {
    const hasMoves = tree.line(ROOT).some(({ turn }) => turn);
    const review = (this.#review = unreviewedMoves(tree) === null ? null : tree.review);
    showOnly({ "graph-box": review, "start-review": !progress && !ReviewPanel.isCurrent(tree) && canEdit, "review-progress": progress, "stop-review": canEdit });
    button("start-review").disabled = !hasMoves;
    byId("progress", HTMLProgressElement).value = progress?.done ?? 0;
    const absence = !hasMoves ? "review-no-moves" : tree.review ? "review-outdated" : "review-about";
    const [gist = "", ...story] = review?.headline.map(pick) ?? [progress ? say("reviewing", { done: percent(progress.done) }) : say(absence)];
    setText(byId("review-headline"), gist);
    replaceIfChanged(byId("review-story"), story.map((sentence) => html("li", {}, ...unbroken(sentence))));
    const accuracies = (review?.accuracy ?? []).flatMap((accuracy, seat) =>
      accuracy === null ? [] : [html("li", { class: playerAt(seat) }, html("b", {}, `${Math.round(accuracy)}%`), " ", say("accuracy", { name: names[seat] }))],
    );
    replaceIfChanged(byId("accuracy"), accuracies);
    replaceIfChanged(byId("turning-points"), (review?.turning_points ?? []).map((point, index) => this.#turningPoint(point, index, canEdit)));
    const number = tree.path(node).findLast(({ isMain }) => isMain)?.number ?? 0;
    if (review) this.#plot(review, Math.min(number, review.course.length - 1), names);
  }

  /**
   * @param {TurningPoint} point
   * @param {number} index
   * @param {boolean} canEdit
   */
  #turningPoint({ number, played: [[player, move]], words }, index, canEdit) {
    const title = say(number === this.#review?.decisive ? "decisive-move" : "turning-move", { number, move: moveName(move) });
    const actions = canEdit ? ["retry", "reveal"].map((action) => html("button", { class: action, "data-value": `${action} ${index}` }, say(action))) : [];
    const head = html("button", { class: "claim title", "data-value": `go ${index}` }, html("i", { class: "swatch" }), title);
    return html("li", { class: player }, head, html("div", { class: "row" }, ...actions), html("details", {}, html("summary", {}, say("what-happened")), ...words.map((sentence) => html("p", {}, ...unbroken(pick(sentence))))));
  }

  /**
   * @param {Review} review
   * @param {number} number The move in view.
   * @param {string[]} names
   */
  #plot({ course, turning_points: points }, number, names) {
    const x = (/** @type {number} */ move) => (100 * move) / Math.max(course.length - 1, 1);
    const y = (/** @type {number} */ move) => 96 - 92 * course[move].win_rate;
    const curve = course.map((_, move) => `${x(move).toFixed(2)} ${y(move).toFixed(2)}`).join("L");
    byId("graph", SVGSVGElement).replaceChildren(
      svg("path", { class: "area P1", d: `M0 100L${curve}L100 100z` }),
      svg("path", { class: names.length === 2 ? "area P2" : "area others", d: `M0 0L${curve}L100 0z` }),
      svg("path", { class: "even", d: "M0 50H100" }),
      svg("path", { class: "curve", d: `M${curve}` }),
      svg("path", { class: "now", d: `M${x(number)} 0V100` }),
      ...points.map((point) => svg("path", { class: `turn ${point.played[0][0]}`, d: `M${x(point.number)} ${y(point.number)}h0` })),
    );
    setText(byId("graph-legend"), say("legend-graph", { name: names[0], chance: percent(course[number].win_rate), lead: signed(course[number].lead) }));
  }
}
