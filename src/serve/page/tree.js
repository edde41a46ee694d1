// A game's tree of moves, and the list that shows it.

/** @import { TreeMessage, TreeNode } from "./wire.js" */

import { byId, html, onValue } from "./dom.js";
import { moveName } from "./words.js";

export const ROOT = 0;

/** @typedef {TreeNode & { parent: number | null, number: number, isMain: boolean }} Node `number` counts the moves up to it. */

export class Tree {
  /** @type {Map<number, Node>} */
  #nodes = new Map();

  /** @param {TreeMessage} message */
  constructor({ game, nodes, notes, review }) {
    this.game = game;
    this.notes = notes;
    this.review = review;
    for (const node of nodes) this.#nodes.set(node.id, { ...node, parent: null, number: 0, isMain: node.id === ROOT });
    // A parent comes before its children.
    for (const parent of this.#nodes.values()) {
      parent.children.forEach((id, rank) => {
        const child = this.at(id);
        Object.assign(child, { parent: parent.id, number: parent.number + Number(Boolean(child.turn)), isMain: parent.isMain && rank === 0 });
      });
    }
  }

  /** @param {number} id */
  has(id) {
    return this.#nodes.has(id);
  }

  /** @param {number} id */
  at(id) {
    const node = this.#nodes.get(id);
    if (!node) throw new Error(`the tree has no node ${id}`);
    return node;
  }

  /**
   * From the root to `id`.
   * @param {number} id
   */
  path(id) {
    const path = [this.at(id)];
    for (let { parent } = path[0]; parent !== null; { parent } = this.at(parent)) path.push(this.at(parent));
    return path.reverse();
  }

  /**
   * From the root through `id` to the end of its line.
   * @param {number} id
   */
  line(id) {
    const line = this.path(id);
    for (let [next] = this.at(id).children; next !== undefined; [next] = this.at(next).children) line.push(this.at(next));
    return line;
  }

  /**
   * The moves that follow `id` in its line.
   * @param {number} id
   */
  after(id) {
    return this.line(id).slice(this.path(id).length).flatMap(({ turn }) => (turn ? [turn] : []));
  }

  /**
   * The same move of a neighbouring variation, counted at the nearest fork above `id`.
   * @param {number} id
   * @param {number} offset
   */
  sibling(id, offset) {
    const branch = this.path(id).findLast(({ parent }) => parent !== null && this.at(parent).children.length > 1);
    const rivals = this.at(branch?.parent ?? ROOT).children;
    return (branch && rivals[rivals.indexOf(branch.id) + offset]) ?? id;
  }

  /**
   * The child that makes `move`.
   * @param {number} id
   * @param {string | null} player
   * @param {string} move
   */
  child(id, player, move) {
    return this.at(id).children.find((child) => `${this.at(child).turn}` === `${player},${move}`);
  }
}

/** Variations are indented no further than this. */
const DEEPEST = 6;

export class MoveList {
  /** @type {Map<number, HTMLElement>} */
  #buttons = new Map();
  /** @type {HTMLElement | undefined} */
  #current;
  /** @type {Tree | undefined} */
  #tree;
  #start = "";

  /** @param {(node: number) => void} go */
  constructor(go) {
    onValue("moves", "click", (id) => go(Number(id)));
  }

  /**
   * @param {Tree} tree
   * @param {number} current
   * @param {string} start The name of the root.
   */
  show(tree, current, start) {
    const [box, hadFocus] = [byId("moves"), byId("moves").contains(document.activeElement)];
    if (tree !== this.#tree || start !== this.#start) this.#build(tree, start);
    const button = this.#buttons.get(current);
    if (!button || button === this.#current) return;
    if (this.#current) Object.assign(this.#current, { tabIndex: -1, ariaCurrent: null });
    this.#current = Object.assign(button, { tabIndex: 0, ariaCurrent: "step" });
    if (hadFocus) button.focus({ preventScroll: true });
    this.reveal(box);
  }

  /** Scrolls the list alone, and never the page. */
  reveal(box = byId("moves")) {
    const top = this.#current?.offsetTop ?? 0;
    if (top < box.scrollTop || top > box.scrollTop + box.clientHeight - 40) box.scrollTop = top - box.clientHeight / 2;
  }

  /**
   * @param {Tree} tree
   * @param {string} start
   */
  #build(tree, start) {
    [this.#tree, this.#start, this.#buttons] = [tree, start, new Map()];
    const mistakes = new Set(tree.review?.turning_points.map(({ node }) => node));
    const main = html("div", { class: "line" });
    const pending = [{ first: ROOT, box: main, depth: 0 }];
    for (const { first, box, depth } of pending) {
      for (let id = first; id !== undefined; [id] = tree.at(id).children) {
        const { turn, number, comment, mark, parent } = tree.at(id);
        const sign = mark === "good" ? "!" : mark === "bad" || mistakes.has(id) ? "?" : "";
        const text = turn ? [html("small", {}, `${number}`), ` ${moveName(turn[1])}`, html("b", {}, sign)] : [id === ROOT ? start : "…"];
        const button = html("button", { class: `move ${turn?.[0] ?? ""}`, tabindex: -1, "data-value": id }, ...text);
        this.#buttons.set(id, button);
        box.append(button, ...(comment ? [html("p", { class: "remark" }, comment)] : []));
        for (const rival of id === first || parent === null ? [] : tree.at(parent).children.slice(1)) {
          const variation = html("div", { class: depth < DEEPEST ? "line variation" : "line variation flat" });
          box.append(variation);
          pending.push({ first: rival, box: variation, depth: depth + 1 });
        }
      }
    }
    byId("moves").replaceChildren(main);
  }
}
