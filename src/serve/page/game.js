// A game's page. It shows what the server says and sends what the user asks; it knows no rules.

/** @import { Question } from "./board.js" */
/** @import { Refusal } from "./server.js" */
/** @import { Message, Player, Position, Presence, Request, Rings, State, Welcome } from "./wire.js" */

import { Advice } from "./advice.js";
import { Board } from "./board.js";
import { button, byId, input, onClicks, setText, showOnly, toast } from "./dom.js";
import { History } from "./history.js";
import { listenToKeys } from "./keys.js";
import { capitalised, pick, say, sayError } from "./language.js";
import { showLinks } from "./links.js";
import { memory, remember, rememberVisit, visits } from "./memory.js";
import { PlayerCard } from "./players.js";
import { RingChoice } from "./rings.js";
import { call, Connection, copyToStudy, create } from "./server.js";
import { summarise } from "./visits.js";
import { describe, explainResult, givenUp, groundingSum, isEngine, looseDots, moveName, namesOf, resultHeadline, seatOf } from "./words.js";

/** With the pause before a ping, a dead connection is noticed within 4.5 seconds. */
const PATIENCE = 2500;

/** @param {unknown} error */
const complain = (error) => toast(sayError(error));

class GamePage {
  /** @type {Welcome | undefined} */
  #welcome;
  /** @type {State | undefined} */
  #state;
  /** @type {Presence | undefined} */
  #presence;
  /** The server's time less this page's. */
  #timeOffset = 0;
  /** @type {{ cause?: Refusal } | null} */
  #outage = null;
  /**
   * The move that waits for the user's confirmation.
   * @type {"ground" | "resign" | null}
   */
  #intent = null;
  /**
   * The move that the server has not yet acknowledged.
   * @type {{ player: Player, move: string } | null}
   */
  #pending = null;
  /** @type {PlayerCard[]} */
  #cards = [];

  /** @param {string} link */
  constructor(link) {
    this.link = link;
    const show = () => this.#show();
    const pointer = {
      aimed: () => this.board.showAim(this.#mover),
      tapped: (/** @type {string} */ vertex) => this.rings.tap(vertex),
      chosen: (/** @type {string} */ vertex) => this.#mover && !this.board.isCovered(vertex) && this.rings.put(vertex).catch(complain),
    };
    /** @type {Board} */
    this.board = new Board(pointer, (move) => this.history.goTo(move));
    this.history = new History(link, show);
    this.advice = new Advice(link, this.board.field, show);
    this.rings = new RingChoice({ rings: (point) => this.#ringsOf(point), play: (move) => this.#move(move), changed: show });
    this.connection = new Connection(link, PATIENCE, {
      message: (message) => this.#receive(message),
      down: (cause) => {
        this.#outage = { cause };
        this.board.showStatus(say("reconnecting"), "");
        show();
      },
      lost: (cause) => this.board.lose(cause),
    });
    listenToKeys(this.board.controls);
    onClicks({
      "take-back": () => this.#send({ type: "take_back", number: (this.#state?.moves.length ?? 0) + 1 }),
      ground: () => this.#intend("ground"),
      resign: () => this.#intend("resign"),
      pass: () => this.#move("pass"),
      abort: () => this.#send({ type: "abort" }),
      rematch: () => this.#rematch().catch(complain),
      study: () => this.#study("").catch(complain),
      "study-review": () => this.#study("&review").catch(complain),
      "back-to-game": () => this.history.goTo(Infinity),
    });
    byId("greeting").addEventListener("submit", () => this.#rename(this.#own[0], input("guest-name").value.trim()));
    byId("download", HTMLAnchorElement).href = `${link}/record`;
    document.addEventListener("settings", show);
    setInterval(() => this.#tick(), 200);
  }

  get #own() {
    return this.#welcome?.seats ?? [];
  }

  get #names() {
    return namesOf(this.#state?.setup.seats ?? []);
  }

  /** The seats of this page that are still in play. */
  get #playing() {
    const state = this.#state;
    return state && !state.position.result ? this.#own.filter((own) => !state.position.players[seatOf(own)].resigned) : [];
  }

  /** The seat of this page whose turn it is. */
  get #due() {
    return this.#playing.find((own) => own === this.#state?.position.to_move) ?? null;
  }

  /** The player who can move from this page right now. */
  get #mover() {
    return this.history.isLive && !this.#outage && !this.#pending ? this.#due : null;
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome" && "seats" in message) {
      this.#welcome = message;
      this.advice.analysers = message.analysers;
    } else if (message.type === "state") {
      this.#follow(message);
    } else if (message.type === "presence") {
      this.#presence = message;
      this.#timeOffset = message.time - Date.now();
    }
    this.#show();
  }

  /** @param {State} state */
  #follow(state) {
    const [before, { field, controls }] = [this.#state, this.board];
    [this.#state, this.#outage] = [state, null];
    if (!before) this.#arrive(state);
    this.history.follow(state.moves);
    rememberVisit(this.link, { summary: summarise(state), own: this.#own });
    if (!before) return;
    if (before.moves.length !== state.moves.length) {
      if (this.#intent === "ground") this.#intent = null;
      const latest = field.spot(state.position.last_move?.move ?? "");
      if (latest && this.history.isLive && !controls.isBusy) field.view.reveal(latest);
    } else if (before.take_back && !state.take_back && this.#own.includes(before.take_back.by)) {
      toast(say("not-taken-back"));
    }
    if (state.rematch.game && !before.rematch.game && this.#own.length > 0) this.#rematch();
    else if (before.rematch.by.some((player) => this.#own.includes(player)) && state.rematch.by.length === 0) toast(say("no-rematch"));
  }

  /** @param {State} state */
  #arrive({ position, setup }) {
    const renamer = (/** @type {Player} */ player) => (this.#own.includes(player) ? (/** @type {string} */ name) => this.#rename(player, name) : undefined);
    this.#cards = position.players.map(({ player }) => new PlayerCard(player, renamer(player)));
    const seat = this.#own.length === 1 ? setup.seats[seatOf(this.#own[0])] : null;
    const isNew = !visits().some((visit) => visit.link === this.link);
    if (seat && !seat.host && !seat.name && !position.result && isNew) {
      input("guest-name").value = memory.name;
      byId("greeting", HTMLDialogElement).showModal();
    }
  }

  /** @param {Request} request */
  #send(request) {
    this.connection.ask(request).catch(complain);
  }

  /** @param {string} point */
  async #ringsOf(point) {
    /** @type {Rings} */
    const { rings } = await this.connection.ask({ type: "rings", point }, { repeats: true });
    return rings;
  }

  /**
   * @param {string} move
   * @param {Player | null} player
   */
  async #move(move, player = this.#mover) {
    if (!player || this.#pending) return;
    [this.#pending, this.#intent] = [{ player, move: move.split(" ")[0] }, null];
    this.#show();
    // The number keeps a move that is sent again from being made twice.
    const number = move === "resign" ? undefined : (this.#state?.moves.length ?? 0) + 1;
    await this.connection.ask({ type: "move", player, move, number }, { repeats: true }).catch((error) => error.repeated || complain(error));
    this.#pending = null;
    this.#show();
  }

  /** @param {"ground" | "resign" | null} intent */
  #intend(intent) {
    this.#intent = intent;
    this.history.goTo(Infinity);
    if (intent === "ground") this.board.field.view.zoomTo(0);
    if (intent) this.board.focusAnswer();
  }

  /**
   * @param {Player} player
   * @param {string} name
   */
  #rename(player, name) {
    if (this.#own.length === 1) remember({ name });
    this.#send({ type: "name", player, name });
  }

  async #rematch() {
    const [state, welcome] = [this.#state, this.#welcome];
    if (!state || !welcome) return;
    // A key opens the same person's seat in the rematch.
    if (state.rematch.game) location.assign(state.rematch.game + this.link.slice(welcome.watch.length));
    else if (this.#own.length > 0) await this.connection.ask({ type: "rematch", accept: true });
    else location.assign(await create("/games", JSON.stringify(state.setup)));
  }

  /**
   * Goes to the game's analysis board. It keeps the one that it has until a move is made.
   * @param {string} wish
   */
  async #study(wish) {
    const studied = `${this.#state?.moves.length} ${this.#state?.moves.at(-1)} ${this.#state?.position.result?.ending}`;
    const known = visits().find((visit) => visit.link === this.link && visit.studied === studied)?.study;
    const study = known && (await call(`${known}/state`).catch(() => null)) ? known : await copyToStudy(this.link);
    rememberVisit(this.link, { study, studied });
    location.assign(`${study}#move=${this.history.number}${wish}`);
  }

  #show() {
    const [state, welcome, { board, history }] = [this.#state, this.#welcome, this];
    if (!state || !welcome) return;
    const [position, names, { field }] = [history.position ?? state.position, this.#names, board];
    const isOpen = Boolean(state.position.result) || state.record;
    board.draw(position);
    board.showMove(history.number, state.moves.length, { back: history.number > 0, forward: !history.isLive });
    board.showAim(this.#mover);
    board.showStatus(...this.#status(state, position));
    this.rings.follow(this.#mover && position);
    byId("advice").hidden = !welcome.hints && !isOpen;
    this.advice.show(position, names);
    const loose = this.#intent === "ground" && position.to_move ? looseDots(position, position.to_move) : givenUp(position);
    const pending = field.circles([this.#pending?.move ?? ""], `pending ${this.#pending?.player}`, 0.3);
    field.mark([...this.rings.marks(field, this.#mover), ...this.advice.marks(), ...field.circles(loose, "given-up", 0.46), ...pending]);
    for (const card of this.#cards) card.show(names[seatOf(card.player)], this.#noteOn(card.player, state, position), position);
    this.#tick();
    this.#showActions(state, isOpen);
    showLinks(welcome, state, this.#presence);
    setText(byId("ring-advice"), this.rings.advice);
    setText(byId("about"), [describe(state.position, state.setup), ...state.note_words.map((note) => capitalised(pick(note)))].join(" · "));
  }

  #tick() {
    if (this.#state) for (const card of this.#cards) card.tick(this.#state, Date.now() + this.#timeOffset);
  }

  /**
   * @param {Player} player
   * @param {State} state
   * @param {Position} position
   */
  #noteOn(player, state, position) {
    const forfeit = state.forfeits.find(([out]) => out === player)?.[1];
    const isOut = position.players[seatOf(player)].resigned;
    if (forfeit && (isOut || position.result)) return say(forfeit === "time" ? "out-of-time" : "forfeited");
    if (isOut) return say("resigned");
    if (this.#own.includes(player)) return this.#own.length === 1 ? say("you") : "";
    const isExpected = !isEngine(state.setup.seats[seatOf(player)]) && !state.position.result && !state.record;
    return isExpected && this.#presence?.online.includes(player) === false ? say("away") : "";
  }

  /**
   * @param {State} state
   * @param {Position} position
   * @returns {[string, string]}
   */
  #status(state, position) {
    const [names, { result, to_move: next }, last] = [this.#names, state.position, position.last_move];
    const lastMove = last ? `${names[seatOf(last.player)]}: ${moveName(last.move)}` : "";
    const viewed = say("move-of", { number: position.move_number, length: state.moves.length });
    const unsent = this.#pending ? say("unsent", { move: moveName(this.#pending.move) }) : "";
    if (this.#outage) return [say("reconnecting"), this.#outage.cause ? sayError(this.#outage.cause) : unsent];
    if (state.aborted) return [say("aborted"), ""];
    if (position === state.position && result) return [resultHeadline(names, result, position.players), explainResult(names, position)];
    if (position === state.position && state.stated_result) return [resultHeadline(names, state.stated_result), say("stated-result")];
    if (state.record || !next) return [viewed, lastMove];
    if (this.#pending) return [say("sending"), lastMove];
    const mover = { name: names[seatOf(next)] };
    const theirs = state.engine_waits ? "engine-waits" : isEngine(state.setup.seats[seatOf(next)]) ? "thinks" : "to-move";
    const headline = say(this.#due && this.#own.length === 1 ? "your-move" : theirs, mover);
    if (position !== state.position) return [headline, say("looking-back", { viewed })];
    return [headline, lastMove || (this.#due ? say(matchMedia("(pointer: coarse)").matches ? "how-to-tap" : "how-to-click") : "")];
  }

  /**
   * @param {State} state
   * @param {boolean} isOpen Whether the game has nothing left to hide from the engine.
   */
  #showActions(state, isOpen) {
    const [playing, question] = [this.#playing.length > 0, this.#question(state)];
    const canGround = state.position.players[0].grounding_margin !== null;
    const isHostOfEngines = this.link !== this.#welcome?.watch && state.setup.seats.every(isEngine);
    this.board.ask(question);
    showOnly({
      actions: !question,
      "back-to-game": !this.history.isLive && !isOpen,
      "take-back": playing && this.history.isLive,
      ground: playing && canGround && this.history.isLive,
      pass: playing && !canGround && this.history.isLive,
      abort: playing && state.can_abort,
      resign: playing && !state.can_abort,
      rematch: state.position.result && !state.record && (this.#own.length > 0 || isHostOfEngines || state.rematch.game),
      study: (isOpen || this.#welcome?.hints) && !state.aborted,
      "study-review": isOpen && !state.aborted,
    });
    setText(button("rematch"), say(state.rematch.game ? "to-rematch" : "rematch"));
    button("back-to-game").classList.toggle("primary", this.#due !== null);
    button("take-back").disabled = !state.moves.slice(state.opening).some(([player]) => this.#own.includes(player));
    button("ground").disabled = button("pass").disabled = !this.#mover;
  }

  /**
   * @param {State} state
   * @returns {Question | null}
   */
  #question(state) {
    const [names, playing, request, { by: eager, game }] = [this.#names, this.#playing, state.take_back, state.rematch];
    /** @type {Question["answers"][0]} */
    const playOn = [say("play-on"), () => this.#intend(null), "cancel"];
    /** @type {(type: "answer" | "rematch", accept: boolean) => () => void} */
    const answer = (type, accept) => () => this.#send({ type, accept });
    /** @type {(type: "answer" | "rematch", text: string) => Question} */
    const offer = (type, text) => ({ text, answers: [[say("agree"), answer(type, true), "primary"], [say("decline"), answer(type, false), "cancel"]] });
    /** @type {(type: "answer" | "rematch", text: string) => Question} */
    const waiting = (type, text) => ({ text, answers: [[say("cancel"), answer(type, false), "cancel"]] });
    if (this.#intent === "resign" && playing.length > 0) {
      const label = (/** @type {Player} */ player) => (this.#own.length > 1 ? say("resigns", { name: names[seatOf(player)] }) : say("resign"));
      /** @type {Question["answers"]} */
      const answers = playing.map((player) => [label(player), () => this.#move("resign", player), "primary"]);
      return { text: say(playing.length > 1 ? "ask-who-resigns" : "ask-resign"), answers: [...answers, playOn] };
    }
    if (this.#intent === "ground" && this.#due) {
      const margin = state.position.players[seatOf(this.#due)].grounding_margin ?? 0;
      const verdict = say(margin === 0 ? "ground-draws" : margin > 0 ? "ground-wins" : "ground-loses", { margin: Math.abs(margin) });
      const text = `${verdict} ${say("ground-costs")} ${groundingSum(state.position, this.#due)}.`;
      return { text, answers: [[say("ground"), () => this.#move("ground"), "primary"], playOn] };
    }
    if (this.rings.question) return this.rings.question;
    if (request?.waiting.some((player) => this.#own.includes(player))) {
      return offer("answer", say("ask-take-back", { name: names[seatOf(request.by)], moves: request.moves }));
    }
    if (request && this.#own.includes(request.by)) return waiting("answer", say("await-consent"));
    if (eager.length === 0 || game || this.#own.length === 0) return null;
    return eager.includes(this.#own[0]) ? waiting("rematch", say("await-rematch")) : offer("rematch", say("ask-rematch", { name: names[seatOf(eager[0])] }));
  }
}

/** @param {string} link */
export function startGame(link) {
  showOnly({ "game-panels": true });
  new GamePage(link);
}
