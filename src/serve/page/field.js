// Draws a position on squared paper.

/** @import { Base, Drawing, Line, Player } from "./wire.js" */
/** @import { Spot } from "./viewport.js" */

import { svg } from "./dom.js";
import { RULER, Viewport } from "./viewport.js";

const DOT = 0.27;
const NUMBERED_DOT = 0.41;
/** The least room for one coordinate, in pixels. */
const LABEL_ROOM = 17;

/** A candidate has room for two numbers in a cell of this many pixels. */
const ROOMY_CELL = 24;
/** In a cell of fewer pixels only the best has a number, and covers its neighbours to show it. */
const CRAMPED_CELL = 13;

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

export class Field {
  #grid = svg("g");
  #heat = svg("g", { class: "heat" });
  #halos = svg("g");
  #ink = svg("g");
  #marks = svg("g");
  #cursor = svg("g");
  #paper = svg("g", {}, this.#heat, this.#grid, this.#halos, this.#ink, this.#marks, this.#cursor);
  #rulers = svg("g", { class: "rulers", "aria-hidden": "true" });
  /** @type {Spot | null} */
  #aim = null;

  /**
   * @param {SVGSVGElement} root
   * @param {{ rulers: boolean }} options
   */
  constructor(root, { rulers }) {
    this.root = root;
    this.view = new Viewport(rulers ? RULER : 0, () => this.#moved());
    root.append(this.#paper, this.#rulers);
    new ResizeObserver(() => this.view.resize({ width: root.clientWidth, height: root.clientHeight })).observe(root);
  }

  /**
   * Where a vertex such as "20-17" lies on the paper; null for a move that is no vertex.
   * @param {string} vertex
   */
  spot(vertex) {
    const [x, y] = vertex.split("-").map(Number);
    return x && y ? { x, y: this.view.rows + 1 - y } : null;
  }

  /** @param {Spot} spot */
  vertex({ x, y }) {
    return `${x}-${this.view.rows + 1 - y}`;
  }

  /**
   * @param {Drawing} position
   * @param {boolean} numbered
   */
  draw(position, numbered) {
    const { width, height, dots, bases, players, last_move: latest } = position;
    if (width !== this.view.columns || height !== this.view.rows) this.#rule(width, height);
    const radius = numbered ? NUMBERED_DOT : DOT;
    const outlines = [
      ...(position.pools ?? []).map((pool) => this.outline(pool, "pool")),
      ...bases.map((base) => this.outline(base, "base")),
      ...(position.open_rings ?? []).map((ring) => this.outline(ring, "open-ring")),
    ];
    const marks = dots.flatMap(({ point, player, prisoner, move }) => {
      const kind = `${player} ${prisoner ? "prisoner" : "live"}`;
      const dot = this.#circle(point, `dot ${kind}`, prisoner ? radius - 0.04 : radius);
      return numbered && move > 0 ? [dot, this.#label(point, `number ${kind}`, move)] : [dot];
    });
    const rings = players.flatMap(({ player, last_dot: dot }) =>
      dot ? [this.#circle(dot, `ring ${player} ${dot === latest?.move ? "latest" : ""}`, radius + 0.16)] : [],
    );
    this.#ink.replaceChildren(...outlines, ...marks, ...rings);
  }

  /**
   * Shades each point, in reading order, by a value from -1 to 1.
   * @param {number[]} values
   * @param {string} above The class that colours the positive values.
   * @param {string} below The same for the negative ones.
   */
  shade(values, above, below) {
    const { columns } = this.view;
    const cells = values.flatMap((value, index) => {
      const place = { x: (index % columns) + 0.5, y: Math.floor(index / columns) + 0.5, width: 1, height: 1 };
      const look = { class: value > 0 ? above : below, opacity: (0.5 * Math.abs(value)).toFixed(2) };
      return Math.abs(value) < 0.03 ? [] : [svg("rect", { ...place, ...look })];
    });
    this.#heat.replaceChildren(...cells);
  }

  /**
   * @param {SVGElement[]} over What is drawn over the dots.
   * @param {SVGElement[]} under
   */
  mark(over, under = []) {
    this.#marks.replaceChildren(...over);
    this.#halos.replaceChildren(...under);
  }

  /**
   * @param {Pick<Base, "owner" | "outline">} ring
   * @param {string} kind
   */
  outline({ owner, outline }, kind) {
    const points = outline.map((vertex) => this.spot(vertex)).map((spot) => `${spot?.x},${spot?.y}`);
    return svg("polygon", { class: `${kind} ${owner}`, points: points.join(" ") });
  }

  /**
   * @param {string[]} moves Those that are no vertex are left out.
   * @param {string} kind
   * @param {number} radius
   */
  circles(moves, kind, radius) {
    return moves.filter((move) => this.spot(move)).map((vertex) => this.#circle(vertex, kind, radius));
  }

  /**
   * Moves that are yet to be made, numbered.
   * @param {Line} line
   */
  line(line) {
    return line.flatMap(([player, move], index) =>
      this.spot(move) ? [this.#circle(move, `foreseen ${player}`, 0.4), this.#label(move, `number ${player}`, index + 1)] : [],
    );
  }

  /**
   * @param {string} vertex
   * @param {string} kind
   * @param {string} chance
   * @param {string} lead
   */
  candidate(vertex, kind, chance, lead) {
    const spot = this.spot(vertex);
    const figures = svg("g", { transform: "scale(0.02)" }, svg("text", { class: "chance" }, chance), svg("text", { class: "lead", y: 11 }, lead));
    const place = { transform: `translate(${spot?.x} ${spot?.y})`, "data-point": vertex };
    return svg("g", { class: `candidate ${kind}`, ...place }, svg("circle", { r: 0.5 }), figures);
  }

  /**
   * @param {Spot | null} spot
   * @param {Player | null} mover Whose pencil to show, if a dot can be put.
   */
  aim(spot, mover) {
    this.#aim = spot;
    this.#cursor.replaceChildren();
    this.root.classList.toggle("writing", Boolean(spot && mover));
    this.#drawRulers();
    if (!spot) return;
    const { x, y } = spot;
    this.#cursor.append(svg("path", { class: "guide", d: `M1 ${y}H${this.view.columns}M${x} 1V${this.view.rows}` }));
    if (!mover) return this.#cursor.append(svg("circle", { class: "looking", cx: x, cy: y, r: 0.48 }));
    const scale = Math.max(1, 26 / this.view.cell);
    const pencil = svg(
      "g",
      { class: `pencil ${mover}`, transform: `translate(${x} ${y}) rotate(-50) scale(${scale})` },
      svg("path", { class: "wood", d: "M0 0L.42-.15H1.5v.3H.42z" }),
      svg("path", { d: "M0 0L.17-.06v.12zM.42-.15H1.28v.3H.42z" }),
    );
    this.#cursor.append(svg("circle", { class: `ghost ${mover}`, cx: x, cy: y, r: DOT }), pencil);
  }

  /**
   * @param {string} vertex
   * @param {string} kind
   * @param {number} r
   */
  #circle(vertex, kind, r) {
    const spot = this.spot(vertex);
    return svg("circle", { class: kind, cx: spot?.x ?? 0, cy: spot?.y ?? 0, r, "data-point": vertex });
  }

  /**
   * Browsers have a smallest font, so the text is set large and scaled down.
   * @param {string} vertex
   * @param {string} kind
   * @param {number} number
   */
  #label(vertex, kind, number) {
    const [spot, scale] = [this.spot(vertex), number < 100 ? 0.024 : 0.017];
    return svg("text", { class: kind, transform: `translate(${spot?.x} ${spot?.y}) scale(${scale})` }, `${number}`);
  }

  /**
   * @param {number} columns
   * @param {number} rows
   */
  #rule(columns, rows) {
    const lines = [...upTo(columns).map((x) => `M${x} .5v${rows}`), ...upTo(rows).map((y) => `M.5 ${y}h${columns}`)];
    const edge = svg("rect", { class: "edge", x: 1, y: 1, width: columns - 1, height: rows - 1 });
    this.#grid.replaceChildren(svg("path", { class: "grid", d: lines.join("") }), edge);
    this.view.resize({ columns, rows });
  }

  #moved() {
    const { left, top, cell } = this.view;
    this.root.classList.toggle("fine", cell < LABEL_ROOM);
    this.root.classList.toggle("cramped", cell < CRAMPED_CELL);
    this.root.classList.toggle("roomy", cell >= ROOMY_CELL);
    this.#paper.setAttribute("transform", `translate(${left} ${top}) scale(${cell})`);
    this.#drawRulers();
  }

  /** The coordinates follow the field's edge, and stop at the screen's when the field is larger. */
  #drawRulers() {
    const { view } = this;
    if (view.ruler === 0) return;
    const corner = view.toScreen({ x: 0.5, y: view.rows + 0.5 });
    const [left, bottom] = [Math.max(corner.x, RULER), Math.min(corner.y, view.height - RULER)];
    const every = view.cell >= LABEL_ROOM ? 1 : 5;
    /** @type {(number: number, aimed: number | undefined, x: number, y: number) => SVGElement[]} */
    const label = (number, aimed, x, y) => {
      const crowded = every > 1 && aimed !== undefined && Math.abs(number - aimed) < 2;
      const shown = number === aimed || (!crowded && (number % every === 0 || number === 1));
      return shown ? [svg("text", { x, y, class: number === aimed ? "aimed" : "" }, `${number}`)] : [];
    };
    const aimedRow = this.#aim ? view.rows + 1 - this.#aim.y : undefined;
    const across = upTo(view.columns).flatMap((column) => {
      const { x } = view.toScreen({ x: column, y: 0 });
      return x > left ? label(column, this.#aim?.x, x, bottom + RULER / 2) : [];
    });
    const down = upTo(view.rows).flatMap((row) => {
      const { y } = view.toScreen({ x: 0, y: view.rows + 1 - row });
      return y < bottom ? label(row, aimedRow, left - RULER / 2, y) : [];
    });
    const backing = svg("path", { d: `M0 0H${left}V${bottom}H${view.width}V${view.height}H0z` });
    this.#rulers.replaceChildren(...(view.zoomed ? [backing] : []), ...across, ...down);
  }
}
