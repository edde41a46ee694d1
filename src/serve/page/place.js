// Where a study's page stands: its game, its node and the position there, kept in step with the server.

/** @import { Heading, Message, Player, Position, PositionReply, Progress, Request } from "./wire.js" */

import { Findings } from "./analysis.js";
import { toast } from "./dom.js";
import { setAddress } from "./history.js";
import { sayError } from "./language.js";
import { Connection } from "./server.js";
import { ROOT, Tree } from "./tree.js";
import { playerAt } from "./words.js";

/** An edit to a large study may wait for the disk, and no clock runs here. */
const PATIENCE = 8000;

/** @param {unknown} error */
export const complain = (error) => toast(sayError(error));

export class Place {
  /** @type {Heading[]} */
  games = [];
  /** @type {Tree | null} */
  tree = null;
  node = ROOT;
  /**
   * Who is to move, if the user has chosen.
   * @type {Player | undefined}
   */
  player;
  /**
   * The latest position to arrive. It is that of `node` once the place has settled.
   * @type {Position | null}
   */
  position = null;
  findings = new Findings();
  /** @type {Progress | null} */
  progress = null;
  watch = "";
  canEdit = false;
  isDown = false;
  /** Counts the views asked for, and those that have arrived. */
  #serial = 0;
  #arrived = 0;
  #isAsking = false;
  /** @type {URLSearchParams | null} */
  #wish = new URLSearchParams(location.hash.slice(1));

  /**
   * @param {string} link
   * @param {{ opened(wish: URLSearchParams): void, analyses(): boolean, viewed(): void, changed(): void, lost(cause: Error): void }} listener
   */
  constructor(link, listener) {
    this.listener = listener;
    this.connection = new Connection(link, PATIENCE, {
      message: (message) => this.#receive(message),
      down: () => {
        this.isDown = true;
        listener.changed();
      },
      lost: listener.lost,
    });
    addEventListener("hashchange", () => this.open(new URLSearchParams(location.hash.slice(1))));
  }

  get isSettled() {
    return this.#arrived === this.#serial && !this.isDown;
  }

  get address() {
    return { game: this.tree?.game ?? 0, node: this.node };
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome" && "can_edit" in message) {
      [this.watch, this.canEdit] = [message.watch, message.can_edit];
      this.isDown = false;
      if (this.tree) this.#resume(this.tree.game);
    } else if (message.type === "games") {
      const isFirst = this.games.length === 0;
      this.games = message.games;
      if (isFirst && this.#wish) this.open(this.#wish);
    } else if (message.type === "tree") {
      this.#takeTree(new Tree(message));
    } else if (message.type === "reviewing") {
      this.progress = message.progress;
    } else if (message.type === "analysis" && message.serial === this.#serial) {
      this.findings.add(message);
    }
    this.listener.changed();
  }

  /** @param {number} game */
  #resume(game) {
    this.connection.ask({ type: "open", game }).catch(() => {});
    this.refresh();
  }

  /**
   * Goes where an address says: to a `game`, from 1, and there to a `node` or a `move` of the main line, with
   * the turn at `player`.
   * @param {URLSearchParams} wish
   */
  open(wish) {
    const asked = Number(wish.get("game")) - 1;
    const game = this.games[asked] && !this.games[asked].error ? asked : this.games.findIndex(({ error }) => !error);
    wish.set("game", `${game + 1}`);
    this.#wish = wish;
    return this.connection.ask({ type: "open", game }, { repeats: true }).catch(complain);
  }

  /** @param {Tree} tree */
  #takeTree(tree) {
    const [before, wish] = [this.tree, this.#wish];
    if (wish && Number(wish.get("game")) === tree.game + 1) {
      [this.tree, this.#wish] = [tree, null];
      const [node, move, main] = [Number(wish.get("node") ?? NaN), Number(wish.get("move") ?? NaN), tree.line(ROOT)];
      this.node = tree.has(node) ? node : (main.findLast(({ number }) => number === move) ?? main[main.length - 1]).id;
      this.player = this.games[tree.game].names?.map((_, seat) => playerAt(seat)).find((player) => player === wish.get("player"));
      this.listener.opened(wish);
      this.go(this.node, this.player);
    } else if (before?.game === tree.game) {
      this.tree = tree;
      if (!tree.has(this.node)) this.go(before.path(this.node).findLast(({ id }) => tree.has(id))?.id ?? ROOT);
    }
  }

  /**
   * @param {number} node
   * @param {Player} [player]
   */
  go(node, player) {
    if (!this.tree?.has(node)) return;
    [this.node, this.player] = [node, player];
    setAddress(`#game=${this.tree.game + 1}&node=${node}${player ? `&player=${player}` : ""}`);
    this.refresh();
  }

  /** Asks for the position again, and forgets what was found about it. */
  refresh() {
    this.#serial++;
    this.findings = new Findings();
    this.listener.changed();
    this.#fetch();
  }

  /** One request at a time, so that a held key skips positions instead of queueing them. */
  async #fetch() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#arrived !== this.#serial) {
      const serial = this.#serial;
      /** @type {Request} */
      const view = { type: "view", ...this.address, player: this.player, serial, analyse: this.listener.analyses() };
      try {
        /** @type {PositionReply} */
        const { position } = await this.connection.ask(view, { repeats: true });
        [this.position, this.#arrived] = [position, serial];
      } catch (error) {
        if (serial === this.#serial) await this.#retryAfter(error);
      }
      if (this.isSettled) this.listener.viewed();
      this.listener.changed();
    }
    this.#isAsking = false;
  }

  /**
   * A node that another tab has deleted is soon left; anything else is the server being busy.
   * @param {unknown} error
   */
  async #retryAfter(error) {
    if (!(error instanceof Error && "code" in error && error.code === "too_fast")) complain(error);
    await new Promise((resolve) => setTimeout(resolve, 300));
  }
}
