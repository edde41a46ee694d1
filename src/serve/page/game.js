// The game's page. It shows what the server says and sends what the user asks; it knows no rules.

/** @import { Message, Player, Position, Presence, Request, State, Welcome } from "./wire.js" */

import { Advice } from "./advice.js";
import { Controls } from "./controls.js";
import { button, byId, setText, toast } from "./dom.js";
import { Field } from "./field.js";
import { History } from "./history.js";
import { say, sayError } from "./language.js";
import { showLinks } from "./links.js";
import { memory, remember, rememberVisit } from "./memory.js";
import { PlayerCard } from "./players.js";
import { Connection, openGame, Refusal } from "./server.js";
import { describe, moveName, playerName, resultCause, resultHeadline, seatOf } from "./words.js";

/** @typedef {{ text: string, yes?: [string, () => void], no: [string, () => void] }} Question */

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
  /** @type {PlayerCard[]} */
  #cards = [];

  /** @param {string} link */
  constructor(link) {
    this.link = link;
    this.field = new Field(byId("field", SVGSVGElement), { rulers: true });
    this.history = new History(link, () => this.#show());
    this.advice = new Advice(link, this.field, () => this.#show());
    this.controls = new Controls(this.field, { aimed: () => this.#showAim(), chosen: () => this.#place() });
    this.connection = new Connection(link, {
      message: (message) => this.#receive(message),
      down: (cause) => {
        this.#outage = { cause };
        setText(byId("status"), say("reconnecting"));
        this.#show();
      },
      lost: (cause) => {
        [byId("game").hidden, byId("lost").hidden] = [true, false];
        byId("lost-cause").textContent = sayError(cause);
      },
    });
    button("place").onclick = () => this.#place();
    button("take-back").onclick = () => this.#send({ type: "take_back" });
    button("ground").onclick = () => this.#intend("ground");
    button("resign").onclick = () => this.#intend("resign");
    button("pass").onclick = () => this.#move("pass");
    button("again").onclick = () => this.#playAgain();
    byId("download", HTMLAnchorElement).href = `${link}/record`;
    document.addEventListener("settings", () => this.#show());
    setInterval(() => this.#tick(), 200);
  }

  get #own() {
    return this.#welcome?.seats ?? [];
  }

  /** The seats of this page that are still in play. */
  get #playing() {
    const state = this.#state;
    return state && !state.position.result ? this.#own.filter((own) => !state.position.players[seatOf(own)].resigned) : [];
  }

  /** The player who can move from this page right now. */
  get #mover() {
    const live = !this.history.position && !this.#outage;
    return (live && this.#playing.find((own) => own === this.#state?.position.to_move)) || null;
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome") {
      this.#welcome = message;
      this.advice.offer(message);
    } else if (message.type === "state") {
      this.#follow(message);
    } else if (message.type === "presence") {
      this.#presence = message;
      this.#timeOffset = message.time - Date.now();
    } else if (message.type === "error") {
      toast(sayError(new Refusal(message)));
    }
    this.#show();
  }

  /** @param {State} state */
  #follow(state) {
    const before = this.#state;
    this.#state = state;
    this.#outage = null;
    this.history.follow(state.moves);
    if (!before) {
      this.#cards = state.position.players.map(({ player }) => new PlayerCard(player, (name) => this.#rename(player, name)));
      byId("game").style.setProperty("--shape", `${state.position.height / state.position.width}`);
    } else if (before.moves.length !== state.moves.length) {
      this.#intent = null;
      const latest = this.field.spot(state.position.last_move?.move ?? "");
      if (latest && !this.history.position) this.field.view.reveal(latest);
    } else if (before.take_back && !state.take_back && this.#own.includes(before.take_back.by)) {
      toast(say("notTakenBack"));
    }
    const title = state.position.players.map(({ player }) => playerName(state, player)).join(" – ");
    const progress = state.position.result ? resultHeadline(state, state.position.result) : `${say("move")} ${state.moves.length}`;
    rememberVisit(this.link, { title, summary: `${state.position.width} × ${state.position.height} · ${progress}` });
  }

  /** @param {Request} request */
  #send(request) {
    if (!this.connection.send(request)) toast(say("unreachable"));
  }

  /** @param {string} move */
  #move(move) {
    this.#intend(null);
    if (move === "resign") this.#send({ type: "move", player: this.#mover ?? this.#playing[0], move });
    else if (this.#mover) this.#send({ type: "move", player: this.#mover, move, number: (this.#state?.moves.length ?? 0) + 1 });
  }

  #place() {
    const { aim, touched } = this.controls;
    if (!aim || !this.#mover) return;
    this.#move(this.field.vertex(aim));
    if (touched) this.controls.aimAt(null);
  }

  /** @param {"ground" | "resign" | null} intent */
  #intend(intent) {
    this.#intent = intent;
    if (intent) this.history.goTo(Infinity);
    this.#show();
    if (intent) button("no").focus();
  }

  /**
   * @param {Player} player
   * @param {string} name
   */
  #rename(player, name) {
    if (this.#own.length === 1) remember({ name });
    this.#send({ type: "name", player, name });
  }

  #playAgain() {
    if (!this.#state) return;
    const { setup, position } = this.#state;
    const seats = setup.seats.map((seat, index) => ({ ...seat, host: this.#own.includes(position.players[index].player) }));
    openGame({ ...setup, seats }).catch((error) => toast(sayError(error)));
  }

  #show() {
    const [state, welcome] = [this.#state, this.#welcome];
    if (!state || !welcome) return;
    const position = this.history.position ?? state.position;
    this.field.draw(position, memory.numbers);
    this.advice.follow(position);
    this.field.mark(this.advice.hint, this.#intent === "ground" ? this.#givenUp(position) : []);
    for (const card of this.#cards) card.show(state, position, this.#own, this.#presence);
    this.#tick();
    this.#showAim();
    this.#showActions(state);
    showLinks(this.link, welcome, state, this.#presence);
    const [headline, detail] = this.#status(state, position);
    setText(byId("status"), headline);
    setText(byId("detail"), detail);
    setText(byId("about"), [describe(state), ...state.notes].join(" · "));
    setText(byId("download"), say(state.setup.seats.length === 2 ? "downloadSgf" : "downloadText"));
    document.title = `${headline} · tochki`;
  }

  #tick() {
    if (this.#state) for (const card of this.#cards) card.tick(this.#state, Date.now() + this.#timeOffset);
  }

  #showAim() {
    const { aim, touched } = this.controls;
    const vertex = aim ? this.field.vertex(aim) : "";
    const position = this.#state?.position;
    const covered = position?.dots.some((dot) => dot.point === vertex) || position?.bases.some((base) => base.points.includes(vertex));
    const writer = covered ? null : this.#mover;
    this.field.aim(aim, writer);
    setText(byId("coordinates"), vertex);
    button("place").hidden = !(aim && touched && writer);
    setText(button("place"), say("place", vertex));
  }

  /**
   * @param {State} state
   * @param {Position} position
   * @returns {[string, string]}
   */
  #status(state, position) {
    const { last_move: last, to_move: next } = position;
    const lastMove = last ? `${playerName(state, last.player)}: ${moveName(last.move)}` : "";
    if (this.#outage) return [say("reconnecting"), this.#outage.cause ? sayError(this.#outage.cause) : ""];
    if (position === state.position && state.position.result) return [resultHeadline(state, state.position.result), resultCause(state.position.result)];
    if (position !== state.position || state.record || !next) return [say("moveOf", position.move_number, state.moves.length), lastMove];
    if (state.engine_waits) return [say("engineWaits"), lastMove];
    const name = playerName(state, next);
    if (!this.#mover) return [say(state.setup.seats[seatOf(next)].level ? "thinks" : "toMove", name), lastMove];
    const howTo = matchMedia("(pointer: coarse)").matches ? say("howToTap") : say("howToClick");
    return [this.#own.length === 1 ? say("yourMove") : say("toMove", name), lastMove || howTo];
  }

  /** @param {State} state */
  #showActions(state) {
    const [playing, question] = [this.#playing.length > 0, this.#question(state)];
    button("take-back").hidden = button("resign").hidden = !playing;
    button("take-back").disabled = !state.moves.some(([player]) => this.#own.includes(player));
    button("ground").hidden = !playing || !state.position.rules.grounding;
    button("pass").hidden = !playing || state.position.rules.grounding;
    button("ground").disabled = button("pass").disabled = !this.#mover;
    button("again").hidden = !state.position.result || state.record || this.link === this.#welcome?.watch;
    byId("actions").hidden = Boolean(question) || (!playing && button("again").hidden);
    byId("question").hidden = !question;
    setText(byId("question-text"), question?.text ?? "");
    for (const answer of /** @type {const} */ (["yes", "no"])) {
      const [label, action] = question?.[answer] ?? ["", null];
      Object.assign(button(answer), { hidden: !action, onclick: action });
      setText(button(answer), label);
    }
  }

  /**
   * @param {State} state
   * @returns {Question | null}
   */
  #question(state) {
    const request = state.take_back;
    /** @param {boolean} accept */
    const answer = (accept) => () => this.#send({ type: "answer", accept });
    if (this.#intent && this.#playing.length > 0) {
      const intent = this.#intent;
      const text = intent === "ground" ? this.#groundingPreview(state.position) : say("askResign");
      return { text, yes: [say(intent), () => this.#move(intent)], no: [say("playOn"), () => this.#intend(null)] };
    }
    if (request?.waiting.some((player) => this.#own.includes(player))) {
      const text = say("askTakeBack", playerName(state, request.by), request.moves);
      return { text, yes: [say("agree"), answer(true)], no: [say("decline"), answer(false)] };
    }
    return request && this.#own.includes(request.by) ? { text: say("awaitConsent"), no: [say("cancel"), answer(false)] } : null;
  }

  /** @param {Position} position */
  #givenUp({ dots, to_move: mover }) {
    return dots.filter((dot) => !dot.grounded && (dot.player === mover) !== dot.prisoner).map((dot) => dot.point);
  }

  /** @param {Position} position */
  #groundingPreview(position) {
    const margin = position.players.find(({ player }) => player === position.to_move)?.grounding_margin ?? 0;
    const verdict = margin === 0 ? say("groundDraws") : say(margin > 0 ? "groundWins" : "groundLoses", Math.abs(margin));
    return `${say("groundCosts", this.#givenUp(position).length)} ${verdict}`;
  }
}

/** @param {string} link */
export function startGame(link) {
  byId("game").hidden = byId("new-game").hidden = false;
  new GamePage(link);
}
