// The analysis board's page.

/** @import { Quiz } from "./quiz.js" */
/** @import { Tree } from "./tree.js" */
/** @import { Edit, GameReply, Heading, Line, PlaceReply, Position, Rings, TurningPoint } from "./wire.js" */

import { AnalysisPanel, isAnalysersLayer } from "./analysis.js";
import { Board } from "./board.js";
import { CommentBox } from "./comment.js";
import { button, byId, html, input, onClicks, onValue, replaceIfChanged, select, setText, showOnly, toast } from "./dom.js";
import { Editor } from "./editor.js";
import { listenToKeys } from "./keys.js";
import { capitalised, pick, say, translatePage } from "./language.js";
import { linkRow } from "./links.js";
import { memory, remember, rememberVisit } from "./memory.js";
import { complain, Place } from "./place.js";
import { PlayerCard } from "./players.js";
import { judge, problemOf, retryOf } from "./quiz.js";
import { ReviewPanel } from "./review.js";
import { RingChoice } from "./rings.js";
import { call, copyToStudy } from "./server.js";
import { strengthSlider } from "./setup.js";
import { MoveList, ROOT } from "./tree.js";
import { describe, explainResult, givenUp, moveName, namesOf, playerAt, resultHeadline, seatOf } from "./words.js";

const TABS = ["moves", "review", "game"];

/** @param {Heading} heading */
const namesIn = ({ names = [] }) => namesOf(names.map((name) => ({ name })));

class StudyPage {
  /** @type {Quiz | null} */
  #quiz = null;
  /** @type {Editor | null} */
  #editor = null;
  /**
   * The move that the server has not yet acknowledged.
   * @type {Line[0] | null}
   */
  #pending = null;
  /**
   * The node that waits for the user's leave to be deleted with all after it.
   * @type {number | null}
   */
  #doomed = null;
  /** @type {PlayerCard[]} */
  #cards = [];
  #tab = TABS[0];
  /** How far the review had come when it was last brought into view. */
  #reviewStage = "";

  /** @param {string} link */
  constructor(link) {
    this.link = link;
    const show = () => this.#show();
    const pointer = {
      aimed: () => this.#showField(),
      tapped: (/** @type {string} */ vertex) => this.#tap(vertex),
      chosen: (/** @type {string} */ vertex) => this.#mover && !this.board.isCovered(vertex) && this.rings.put(vertex).catch(complain),
    };
    /** @type {Board} */
    this.board = new Board(pointer, (move) => this.#walk((tree, node) => tree.line(node).findLast(({ number }) => number === move)?.id));
    /** @type {Place} */
    this.place = new Place(link, {
      opened: (wish) => this.#opened(wish),
      analyses: () => (this.#quiz ? this.place.node !== this.#quiz.node : memory.analyse),
      viewed: () => this.#askLayer(),
      changed: show,
      lost: (cause) => this.board.lose(cause),
    });
    this.rings = new RingChoice({ rings: (point) => this.#ringsOf(point), play: (move) => this.#move(move), changed: show });
    this.moves = new MoveList((node) => this.#walk(() => node));
    this.comment = new CommentBox((place, text) => this.#edit({ edit: "comment", text }, place));
    this.analysis = new AnalysisPanel(this.board.field, {
      explain: (move) => this.place.connection.ask({ type: "why", move }).catch(complain),
      play: (line) => this.#addLine(this.place.node, line),
      changed: show,
    });
    this.review = new ReviewPanel({
      go: (node) => this.#walk(() => node),
      retry: (point) => this.#retry(point),
      reveal: ({ before, better }) => this.#addLine(before, better),
    });
    this.#listen();
    call("/options").then(({ analysers }) => {
      this.analysis.analysers = analysers;
      show();
    }, complain);
    document.addEventListener("settings", show);
  }

  #listen() {
    const { place } = this;
    /** @type {(right: number, down: number) => void} */
    const step = (right, down) => this.#walk((tree, node) => (down ? tree.sibling(node, down) : right > 0 ? tree.at(node).children[0] : tree.at(node).parent));
    listenToKeys(this.board.controls, (right, down) => (this.#quiz || this.#editor ? this.board.controls.takePencil() : step(right, down)));
    onClicks({
      first: () => this.#walk(() => ROOT),
      back: () => step(-1, 0),
      forward: () => step(1, 0),
      last: () => this.#walk((tree, node) => tree.line(node).at(-1)?.id),
      "other-side": () => this.#passTurn(),
      "closing-move": () => this.#move(this.#closingMove),
      promote: () => this.#edit({ edit: "promote" }),
      delete: () => this.#delete(),
      "set-up": () => this.#setEditor(place.position && new Editor(place.position, this.#names)),
      "clear-field": () => this.#changeSetup((editor) => editor.dots.clear()),
      "cancel-setup": () => this.#setEditor(null),
      "finish-setup": () => this.#finishSetup().catch(complain),
      "open-play-on": () => this.#offerGame(),
      "start-review": () => this.#startReview(),
      "stop-review": () => place.connection.ask({ type: "stop_review" }).catch(complain),
      "copy-study": () => copyToStudy(this.link).then((copy) => location.assign(copy + location.hash), complain),
    });
    onValue("tabs", "click", (tab) => this.#showTab(tab));
    input("analyse").addEventListener("change", () => {
      remember({ analyse: input("analyse").checked });
      place.refresh();
    });
    select("overlay").addEventListener("change", () => {
      remember({ overlay: select("overlay").value });
      this.#askLayer();
      this.#show();
    });
    select("games").addEventListener("change", () => place.open(new URLSearchParams({ game: select("games").value })));
    byId("opponent").append(strengthSlider("opponent-strength", 60));
    byId("play-on").addEventListener("submit", () => this.#playOn().catch(complain));
    byId("study-download", HTMLAnchorElement).href = `${this.link}/record`;
    translatePage();
  }

  get #heading() {
    return this.place.games[this.place.address.game] ?? {};
  }

  get #names() {
    return namesIn(this.#heading);
  }

  /** The player who can move right now. */
  get #mover() {
    const { isSettled, position, node } = this.place;
    return isSettled && !this.#pending && !this.#editor && (this.#quiz?.node ?? node) === node ? (position?.to_move ?? this.#resignation?.turn?.[0] ?? null) : null;
  }

  /** The node in view, if the game ended there by resignation. */
  get #resignation() {
    const here = this.place.tree?.at(this.place.node);
    return here?.turn?.[1] === "resign" && this.place.position?.result ? here : null;
  }

  /** Where a move goes in the tree. One that is tried after a resignation stands in its place. */
  get #fork() {
    return { ...this.place.address, node: this.#resignation?.parent ?? this.place.node };
  }

  get #closingMove() {
    return this.place.position?.players[0].grounding_margin === null ? "pass" : "ground";
  }

  /** @param {URLSearchParams} wish */
  #opened(wish) {
    const [{ place }, { names = [], date = null, moves = 0, result = null, problem = null }] = [this, this.#heading];
    const isPosed = problem !== null && !wish.has("move") && Number(wish.get("node") ?? problem) === problem;
    [this.#editor, this.#quiz] = [null, place.tree && isPosed ? problemOf(place.tree, problem) : null];
    if (this.#quiz) [place.node, place.player] = [this.#quiz.node, this.#quiz.answer[0][0]];
    byId("players").replaceChildren();
    this.#cards = names.map((_, seat) => new PlayerCard(playerAt(seat)));
    rememberVisit(this.link, { summary: { seats: names.map((name) => ({ name })), date, size: "", moves, toMove: null, result, kind: "study" } });
    if (wish.has("review")) this.#startReview();
  }

  /** @param {(tree: Tree, node: number) => number | null | undefined} choose */
  #walk(choose) {
    const { tree, node } = this.place;
    const next = tree && !this.#editor && !this.#quiz ? choose(tree, node) : null;
    if (typeof next === "number" && next !== node) this.place.go(next);
  }

  /** @param {string} vertex */
  #tap(vertex) {
    if (!this.#editor) return this.rings.tap(vertex);
    this.#changeSetup((editor) => editor.touch(vertex));
    return true;
  }

  #passTurn() {
    const { position, node } = this.place;
    const players = position?.players.filter(({ resigned }) => !resigned).map(({ player }) => player) ?? [];
    if (this.#mover) this.place.go(node, players[(players.indexOf(this.#mover) + 1) % players.length]);
  }

  #askLayer() {
    const [{ overlay: name }, { findings, position, isSettled, connection }] = [memory, this.place];
    const isWanted = memory.analyse && !this.#quiz && isAnalysersLayer(name) && isSettled && position?.to_move;
    if (isWanted && !findings.layers.has(name)) connection.ask({ type: "layer", name }).catch(complain);
  }

  /** @param {string} point */
  async #ringsOf(point) {
    /** @type {Rings} */
    const { rings } = await this.place.connection.ask({ type: "rings", ...this.#fork, player: this.#mover, point }, { repeats: true });
    return rings;
  }

  /**
   * @param {Edit} edit
   * @returns {Promise<PlaceReply | void>}
   */
  async #edit(edit, address = this.place.address) {
    try {
      return /** @type {PlaceReply} */ (await this.place.connection.ask({ type: "edit", ...address, ...edit }, { repeats: true }));
    } catch (error) {
      if (!(error instanceof Error && "repeated" in error && error.repeated)) complain(error);
    }
  }

  /** @param {string} move */
  async #move(move) {
    const [{ place }, player, vertex] = [this, this.#mover, move.split(" ")[0]];
    if (!player) return;
    const [from, known] = [`${Object.values(place.address)}`, place.tree?.child(this.#fork.node, player, vertex)];
    if (!place.canEdit && known !== undefined) return place.go(known);
    this.#pending = [player, vertex];
    this.#show();
    const made = await this.#edit({ edit: "play", line: [[player, move]] }, this.#fork);
    this.#pending = null;
    if (made && from === `${Object.values(place.address)}`) place.go(made.node);
    this.#show();
  }

  /**
   * Puts a line into the tree, and goes to its first move.
   * @param {number} node
   * @param {Line} line
   */
  async #addLine(node, line) {
    const { place } = this;
    const { game } = place.address;
    const known = place.tree?.child(node, ...line[0]);
    const isWritten = known !== undefined && place.tree?.at(known).mark === "good";
    const end = isWritten ? { node: known } : await this.#edit({ edit: "play", line }, { game, node });
    if (!end || place.tree?.game !== game) return;
    this.#quiz = null;
    this.#showTab("moves");
    place.go(place.tree.path(end.node).slice(place.tree.path(node).length).find(({ turn }) => turn)?.id ?? end.node);
  }

  #delete() {
    const { tree, node } = this.place;
    if (tree?.at(node).children.length === 0) return this.#edit({ edit: "delete" });
    this.#doomed = node;
    this.#show();
    this.board.focusAnswer();
  }

  #startReview() {
    const { tree, progress, connection } = this.place;
    this.#showTab("review");
    if (tree && !progress && !ReviewPanel.isCurrent(tree)) connection.ask({ type: "review", game: tree.game }).catch(complain);
  }

  /** @param {TurningPoint} point */
  #retry(point) {
    this.#quiz = retryOf(point);
    this.place.go(point.before, point.played[0][0]);
    this.board.focusAnswer();
  }

  /** @param {Editor | null} editor */
  #setEditor(editor) {
    this.#editor = editor;
    this.#show();
    this.board.focusAnswer();
  }

  /** @param {(editor: Editor) => void} change */
  #changeSetup(change) {
    if (this.#editor) change(this.#editor);
    this.#show();
  }

  async #finishSetup() {
    if (!this.#editor) return;
    /** @type {PlaceReply} */
    const { game } = await this.place.connection.ask({ type: "set_up", game: this.place.address.game, ...this.#editor.result });
    await this.place.open(new URLSearchParams({ game: `${game + 1}` }));
    this.#showTab("moves");
    toast(say("set-up-done"));
  }

  #offerGame() {
    select("own-side").replaceChildren(...this.#names.map((name, seat) => new Option(name, playerAt(seat))));
    select("own-side").value = this.place.position?.to_move ?? "P1";
    byId("play-on", HTMLDialogElement).showModal();
  }

  async #playOn() {
    const [{ place }, strength] = [this, input("opponent-strength").valueAsNumber];
    const seats = this.#names.map((_, seat) => (playerAt(seat) === select("own-side").value ? { name: memory.name, host: true } : { name: "", strength }));
    /** @type {GameReply} */
    const { host } = await place.connection.ask({ type: "play_on", ...place.address, player: place.player, seats });
    location.assign(host);
  }

  /** @param {string} tab */
  #showTab(tab) {
    this.#tab = tab;
    this.#show();
    this.moves.reveal();
  }

  /** What the quiz has to say at this node. */
  get #attempt() {
    const [quiz, { place }] = [this.#quiz, this];
    const { tree, node, findings, games } = place;
    if (!quiz || !tree) return null;
    const nextGame = games.findIndex(({ problem }, game) => typeof problem === "number" && game > tree.game);
    const nextPoint = tree.review?.turning_points.find(({ number }) => number > tree.at(quiz.node).number + 1);
    const nextProblem = nextGame < 0 ? undefined : () => place.open(new URLSearchParams({ game: `${nextGame + 1}` }));
    return judge(quiz, tree, node, { name: this.#names[seatOf(quiz.answer[0][0])], verdict: findings.lastMove }, {
      again: () => place.go(quiz.node, quiz.answer[0][0]),
      reveal: () => this.#addLine(quiz.node, quiz.answer),
      leave: () => {
        this.#quiz = null;
        place.refresh();
      },
      next: quiz.played ? nextPoint && (() => this.#retry(nextPoint)) : nextProblem,
    });
  }

  /** Why the engine shows nothing, or "". */
  get #silence() {
    return this.#quiz || this.#editor ? say("engine-hidden") : this.place.isDown ? say("reconnecting") : memory.analyse ? "" : say("engine-off");
  }

  #show() {
    const [{ place, board }, names, attempt] = [this, this.#names, this.#attempt];
    const { tree, node, position, canEdit } = place;
    if (!tree || !position || position.players.length !== names.length) return place.isDown && board.showStatus(say("reconnecting"), "");
    const [here, isFree] = [tree.at(node), !this.#quiz && !this.#editor];
    board.draw(position, this.#editor?.drawing);
    board.showMove(here.number, tree.line(node).at(-1)?.number ?? 0, { back: isFree && node !== ROOT, forward: isFree && here.children.length > 0 });
    this.rings.follow(this.#mover && position);
    this.analysis.findings = place.findings;
    this.analysis.show(position, names, this.#silence);
    this.review.show(tree, node, names, place.progress?.game === tree.game ? place.progress : null, canEdit);
    this.moves.show(tree, node, say("start-position"));
    this.comment.show(place.address, here.comment ?? "", canEdit);
    for (const card of this.#cards) card.show(names[seatOf(card.player)], "", position);
    board.ask(this.rings.question ?? attempt ?? this.#deletion(tree));
    byId("question").dataset.state = attempt?.state ?? "";
    this.#showField();
    this.#showGames();
    this.#showTools(tree, position, isFree);
    this.#revealReview(tree);
  }

  /**
   * On a phone the review would begin and end below the screen.
   * @param {Tree} tree
   */
  #revealReview(tree) {
    const stage = this.#tab !== "review" ? "" : this.place.progress ? "running" : tree.review ? "done" : "none";
    if (stage && stage !== this.#reviewStage) byId("notebook").scrollIntoView({ block: "nearest" });
    this.#reviewStage = stage;
  }

  #showField() {
    const { position, tree, node, isSettled } = this.place;
    const [{ field, controls }, pending] = [this.board, this.#pending];
    if (!position || !tree) return;
    const [over, under] = this.#silence ? [field.line(this.#attempt?.line ?? []), []] : this.analysis.marks(controls.vertex);
    const known = this.#quiz || !isSettled ? [] : tree.at(node).children.flatMap((child) => (tree.at(child).turn ? [tree.at(child).turn] : []));
    const next = known.flatMap((turn) => (turn ? field.circles([turn[1]], `next ${turn[0]}`, 0.14) : []));
    const own = [...this.rings.marks(field, this.#mover), ...field.circles(givenUp(position), "given-up", 0.46), ...field.circles([pending?.[1] ?? ""], `pending ${pending?.[0]}`, 0.3)];
    field.mark(this.#editor ? [] : [...over, ...own], this.#editor ? [] : [...under, ...next]);
    this.board.showAim(this.#mover);
    this.board.showStatus(...this.#status(tree, position));
  }

  /**
   * @param {Tree} tree
   * @param {Position} position
   * @returns {[string, string]}
   */
  #status(tree, position) {
    const [names, here, stated] = [this.#names, tree.at(this.place.node), this.#heading.result];
    const { result, to_move: mover, last_move: last } = position;
    if (this.place.isDown) return [say("reconnecting"), ""];
    if (this.#editor) return [say("set-up"), say("set-up-about")];
    if (result || !mover) return [result ? resultHeadline(names, result, position.players) : "", explainResult(names, position)];
    if (stated && here.isMain && here.children.length === 0) return [resultHeadline(names, stated), say("stated-result")];
    const blame = !this.#silence && this.place.findings.lastMove?.mistake ? ` · ${say("a-mistake")}` : "";
    const lastMove = last ? `${position.move_number}. ${names[seatOf(last.player)]}: ${moveName(last.move)}${blame}` : "";
    const group = this.#silence ? "" : this.analysis.describe(this.board.controls.vertex);
    return [say("to-move", { name: names[seatOf(mover)] }), group || this.rings.advice || lastMove || say("try-moves")];
  }

  /**
   * @param {Tree} tree
   * @returns {import("./board.js").Question | null}
   */
  #deletion(tree) {
    if (this.#doomed !== this.place.node) return (this.#doomed = null);
    const answer = (/** @type {boolean} */ deletes) => () => {
      this.#doomed = null;
      if (deletes) this.#edit({ edit: "delete" });
      this.#show();
    };
    const text = say(tree.at(this.#doomed).isMain ? "ask-delete-main" : "ask-delete");
    return { text, answers: [[say("delete"), answer(true), "primary"], [say("cancel"), answer(false), "cancel"]] };
  }

  #showGames() {
    const { games, address } = this.place;
    const options = games.map((heading, game) => {
      const [names, { error, problem, date, result }] = [namesIn(heading), heading];
      const facts = error ? [capitalised(pick(error))] : [typeof problem === "number" && say("problem"), names.join(" – "), date, result && resultHeadline(names, result)];
      return html("option", { value: game + 1, ...(error && { disabled: "" }) }, `${game + 1}. ${facts.filter(Boolean).join(" · ")}`);
    });
    replaceIfChanged(select("games"), options);
    select("games").selectedIndex = address.game;
    select("games").hidden = games.length < 2;
  }

  /**
   * @param {Tree} tree
   * @param {Position} position
   * @param {boolean} isFree Whether neither a quiz nor a setup is under way.
   */
  #showTools(tree, position, isFree) {
    const { canEdit, node, watch } = this.place;
    showOnly({ "other-side": isFree, engine: isFree, notebook: isFree, editor: this.#editor, bar: memory.analyse, "edit-tools": canEdit, "set-up": canEdit, "add-line": canEdit, reading: !canEdit });
    byId("board").classList.toggle("sealed", !isFree);
    for (const tab of TABS) {
      byId(`${tab}-panel`).hidden = tab !== this.#tab;
      button(`${tab}-tab`).ariaPressed = `${tab === this.#tab}`;
    }
    input("analyse").checked = memory.analyse;
    setText(button("closing-move"), say(this.#closingMove));
    button("promote").disabled = tree.at(node).isMain;
    button("delete").disabled = node === ROOT;
    button("closing-move").disabled = button("other-side").disabled = button("open-play-on").disabled = !position.to_move;
    const facts = [describe(position), this.#heading.date, ...tree.notes.map((note) => capitalised(pick(note)))];
    setText(byId("study-about"), facts.filter(Boolean).join(" · "));
    replaceIfChanged(byId("reading-link"), [linkRow(say("reading-link"), `${watch}#game=${tree.game + 1}&node=${node}`)]);
  }
}

/** @param {string} link */
export function startStudy(link) {
  showOnly({ "study-panels": true, actions: false });
  byId("board").classList.add("study");
  new StudyPage(link);
}
