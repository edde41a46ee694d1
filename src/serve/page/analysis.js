// What the engine has found about the position in view: in its panel, on the bar and on the field.

/** @import { Field } from "./field.js" */
/** @import { Analyser, Claim, ErrorReply, Finding, Group, Layer, Line, Position, Verdict } from "./wire.js" */

import { byId, html, onValue, replaceIfChanged, select, setText, svg } from "./dom.js";
import { percent, pick, say, sayError, signed } from "./language.js";
import { legend, offerLayers, shade } from "./layers.js";
import { memory } from "./memory.js";
import { moveName, seatOf, unbroken } from "./words.js";

const PLAIN_OVERLAYS = ["none", "groups", "ownership"];
const FATES = ["grounded", "safe", "in_danger", "lost"];
const SHOWN_GROUPS = 3;
/** Few groups of an open game are quite safe, so a smaller risk than this is not worth a line. */
const NOTABLE_RISK = 0.35;

/** All that is known about one position. It is thrown away at each step, so nothing stale can be shown. */
export class Findings {
  /** @type {Extract<Finding, { found: "candidates" }> | null} */
  search = null;
  /** @type {Map<string, Verdict>} */
  whys = new Map();
  /** @type {Verdict | null} */
  lastMove = null;
  /** @type {Group[] | null} */
  groups = null;
  /** @type {Map<string, Layer>} */
  layers = new Map();
  /** @type {ErrorReply | null} */
  failure = null;
  /** @type {"queued" | "working" | "done"} */
  stage = "working";
  /**
   * The candidate that the user has picked.
   * @type {string | null}
   */
  picked = null;
  /**
   * What the pointer or the focus is on in the panel.
   * @type {string | null}
   */
  pointed = null;

  /** @param {Finding} finding */
  add(finding) {
    this.stage = finding.found === "queued" ? "queued" : finding.found === "done" || this.stage === "done" ? "done" : "working";
    if (finding.found === "candidates") this.search = finding;
    else if (finding.found === "why") this.whys.set(finding.move, finding);
    else if (finding.found === "last_move") this.lastMove = finding;
    else if (finding.found === "groups") this.groups = finding.groups;
    else if (finding.found === "layer") this.layers.set(finding.name, finding.layer);
    else if (finding.found === "failure") this.failure = finding;
  }

  get candidates() {
    return this.search?.candidates ?? [];
  }

  /** The candidate that is explained. */
  get subject() {
    return this.candidates.find(({ move }) => move === this.picked) ?? this.candidates.at(0);
  }

  /**
   * What a `data-value` of the panel stands for.
   * @param {string | null} value
   * @returns {Pick<Claim, "dots" | "line"> | undefined}
   */
  shownBy(value) {
    const [kind, key, part] = value?.split(" ") ?? [];
    if (kind === "why") return this.whys.get(this.subject?.move ?? "")?.reasons[Number(key)];
    if (kind === "group") return this.groups?.[Number(key)]?.claims[Number(part)];
    if (kind === "last") {
      // Its lines begin before the last move.
      const claim = this.lastMove?.reasons[Number(key)];
      return claim && { dots: claim.dots, line: claim.line[0]?.[1] === this.lastMove?.move ? claim.line.slice(1) : [] };
    }
    const candidate = this.candidates.find(({ move }) => move === key);
    return candidate && { dots: [], line: candidate.line };
  }
}

/**
 * @param {string} kind The start of their `data-value`.
 * @param {Claim[]} list
 */
const claims = (kind, list) => list.map(({ words }, index) => html("button", { class: "claim", "data-value": `${kind} ${index}` }, ...unbroken(pick(words))));

/**
 * The claims about the groups that stand to lose the most dots.
 * @param {Group[]} groups
 */
function atStake(groups) {
  const stake = (/** @type {Group} */ { dots, risk }) => dots.length * risk;
  const worst = groups.filter(({ risk }) => risk >= NOTABLE_RISK).sort((a, b) => stake(b) - stake(a));
  return worst.slice(0, SHOWN_GROUPS).map((group) => html("div", { class: group.fate }, ...claims(`group ${groups.indexOf(group)}`, group.claims)));
}

/** @param {string} name */
export const isAnalysersLayer = (name) => !PLAIN_OVERLAYS.includes(name);

export class AnalysisPanel {
  findings = new Findings();
  /** @type {Analyser[]} */
  analysers = [];
  /** The rows stay, so that new numbers take away neither a hover nor the focus. */
  #rows = Array.from({ length: 5 }, () => html("button", { class: "choice" }));

  /**
   * @param {Field} field
   * @param {{ explain(move: string): void, play(line: Line): void, changed(): void }} listener
   */
  constructor(field, listener) {
    this.field = field;
    byId("candidates").append(...this.#rows);
    /** @param {string | null} value */
    const point = (value) => {
      if (value === this.findings.pointed) return;
      this.findings.pointed = value;
      listener.changed();
    };
    for (const type of ["mouseout", "focusout"]) byId("findings").addEventListener(type, () => point(null));
    for (const type of ["mousemove", "focusin", "click"]) onValue("findings", type, point);
    onValue("candidates", "click", (value) => {
      const [move, { findings }] = [value.split(" ")[1], this];
      findings.picked = move === findings.picked ? null : move;
      if (findings.picked && !findings.whys.has(move)) listener.explain(move);
      listener.changed();
    });
    byId("add-line").addEventListener("click", () => this.findings.subject && listener.play(this.findings.subject.line));
  }

  /**
   * @param {Position} position
   * @param {string[]} names
   * @param {string} silence Why nothing is shown, or "".
   */
  show(position, names, silence) {
    const findings = silence ? new Findings() : this.findings;
    const { candidates, subject, lastMove, failure, search, stage } = findings;
    const mover = { name: position.to_move ? names[seatOf(position.to_move)] : "", visits: search?.visits ?? 0 };
    const state = position.result ? "after-end" : stage === "queued" ? "queued" : !search ? "thinking" : stage === "done" ? "analysed" : "analysing";
    setText(byId("engine-state"), silence || (failure ? sayError(failure) : say(state, mover)));
    byId("engine").dataset.stage = silence ? "off" : stage;
    this.#rows.forEach((row, rank) => {
      const candidate = candidates.at(rank);
      row.hidden = !candidate;
      if (!candidate) return;
      const { move, win_rate: chance, lead } = candidate;
      Object.assign(row, { ariaPressed: `${move === findings.picked}` }).dataset.value = `move ${move}`;
      row.classList.toggle("subject", candidate === subject);
      const cells = [html("b", {}, moveName(move)), html("span", {}, ` ${percent(chance)}% `), html("small", {}, signed(lead))];
      if (row.children.length === 0) row.append(...cells);
      cells.forEach((cell, index) => setText(row.children[index], cell.textContent ?? ""));
    });
    const reasons = findings.whys.get(subject?.move ?? "")?.reasons;
    byId("why-head").hidden = !subject;
    setText(byId("why-title"), subject ? say("why", { move: moveName(subject.move) }) : "");
    const nothing = html("p", { class: "note" }, say(reasons ? "no-reason" : "thinking"));
    replaceIfChanged(byId("why"), !subject ? [] : reasons?.length ? claims("why", reasons) : [nothing]);
    const verdict = lastMove ? [html("h2", {}, say("last-move")), html("p", { class: lastMove.mistake ? "mistake" : "" }, ...unbroken(pick(lastMove.words)))] : [];
    replaceIfChanged(byId("last-verdict"), [...verdict, ...claims("last", lastMove?.reasons ?? [])]);
    this.#showBar(position, names, candidates.at(0));
    this.#showOverlay(position, names, findings, Boolean(silence));
  }

  /**
   * @param {Position} position
   * @param {string[]} names
   * @param {{ win_rate: number, lead: number } | undefined} best
   */
  #showBar({ to_move: mover }, names, best) {
    const [bar, isDuel] = [byId("bar"), names.length === 2];
    bar.classList.toggle("empty", !best || !mover);
    if (!best || !mover) return ["bar-first", "bar-second"].forEach((id) => setText(byId(id), ""));
    const [first, flips] = [isDuel ? "P1" : mover, isDuel && mover === "P2"];
    const [chance, lead] = flips ? [1 - best.win_rate, -best.lead] : [best.win_rate, best.lead];
    /** @type {(name: string, share: number, margin: number) => string} */
    const side = (name, share, margin) => `${name} ${share}%${margin >= 0.05 || !isDuel ? ` · ${signed(margin)}` : ""}`;
    bar.style.setProperty("--share", `${percent(chance)}%`);
    byId("bar-fill").className = first;
    byId("bar-track").className = isDuel ? "P2" : "";
    setText(byId("bar-first"), side(names[seatOf(first)], percent(chance), lead));
    setText(byId("bar-second"), isDuel ? side(names[1], 100 - percent(chance), -lead) : "");
  }

  /**
   * @param {Position} position
   * @param {string[]} names
   * @param {Findings} findings
   * @param {boolean} isSilent
   */
  #showOverlay(position, names, { search, layers, groups }, isSilent) {
    const [name, player] = [memory.overlay, position.to_move];
    offerLayers(select("overlay"), PLAIN_OVERLAYS, this.analysers, name);
    const ownership = search && player ? { player, values: search.ownership.map((value) => value / 100) } : null;
    const layer = name === "ownership" ? ownership : (layers.get(name) ?? null);
    shade(this.field, name, position, layer);
    const keys = FATES.map((fate) => html("span", { class: `key ${fate}` }, say(`fate-${fate}`)));
    const urgent = name === "groups" && groups ? atStake(groups) : [];
    const hasGroups = name === "groups" && groups?.length;
    const empty = name === "none" || isSilent || position.result ? "" : say(name === "groups" && groups ? "legend-no-groups" : "legend-waiting");
    const text = layer ? legend(name, this.analysers, names, layer) : empty;
    replaceIfChanged(byId("overlay-legend"), [hasGroups ? html("p", { class: "row" }, html("span", {}, say("legend-groups")), ...keys) : html("p", {}, text)]);
    replaceIfChanged(byId("groups"), urgent.length > 0 ? [html("h2", {}, say("groups-at-stake")), ...urgent] : []);
  }

  /**
   * What is drawn over the dots and under them.
   * @param {string} aim The vertex that is aimed at.
   * @returns {[SVGElement[], SVGElement[]]}
   */
  marks(aim) {
    const { findings, field } = this;
    const groups = memory.overlay === "groups" ? (findings.groups ?? []) : [];
    const halos = groups.map(({ dots, fate, risk }) => svg("g", { opacity: fate === "in_danger" ? risk : 1 }, ...field.circles(dots, `halo ${fate}`, 0.5)));
    const shown = findings.shownBy(findings.pointed) ?? findings.shownBy(`move ${aim}`) ?? findings.shownBy(`move ${findings.picked}`);
    if (shown) return [[...field.circles(shown.dots, "at-stake", 0.42), ...field.line(shown.line)], halos];
    // The best is drawn last, over the others.
    const onField = findings.candidates.filter(({ move }) => field.spot(move)).reverse();
    const kind = (/** @type {string} */ move) => (move === findings.candidates[0].move ? "best" : "");
    return [onField.map(({ move, win_rate: chance, lead }) => field.candidate(move, kind(move), `${percent(chance)}`, signed(lead))), halos];
  }

  /**
   * What is known of the group on a vertex.
   * @param {string} vertex
   */
  describe(vertex) {
    const group = this.findings.groups?.find(({ dots }) => dots.includes(vertex));
    return group ? pick(group.claims[0].words) : "";
  }
}
