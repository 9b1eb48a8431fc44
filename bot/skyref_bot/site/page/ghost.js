// What follows a finger. It is redrawn on every frame, so it touches nothing else on the page.
/** @import { Spot, Unit } from "../board/types.js" */
/** @import { Dragged } from "./types.js" */
import { baseShape, drawCounter, frontMark } from "../board/counters.js";
import { pointList, svg, translation } from "../board/svg.js";
import { byId, html } from "./html.js";
import { unitsWith } from "./state.js";

export const movingLayer = svg("g");

/** Outlines keep up with the finger, and the models themselves stand where the referee says that they would end. */
export class Ghost {
  #outlines;
  #ruled = svg("g");
  #all;
  #units;

  /** @param {Unit[]} units */
  constructor(units) {
    this.#units = units;
    this.#outlines = svg("g", {}, ...units.map((unit) => ring(unit, "held", 0)));
    this.#all = svg("g", { class: "ghost" }, this.#ruled, this.#outlines);
    movingLayer.replaceChildren(this.#all);
  }

  /** @param {Spot} by */
  follow(by) {
    this.#outlines.setAttribute("transform", translation(by));
  }

  /** @param {Dragged} dragged */
  show({ step, why, ways = [], ends = [], targets = [] }) {
    const counters = ends.flatMap(({ id, at, facing }) =>
      this.#units.filter((unit) => unit.id === id).map((unit) => counterAt(unit, at, facing)),
    );
    this.#ruled.replaceChildren(
      ...ways.map((way) => svg("polyline", { class: "way", points: pointList(way) })),
      ...unitsWith(targets).map((unit) => ring(unit, "target")),
      ...counters,
    );
    this.#all.classList.toggle("refused", !step && Boolean(why));
  }

  letGo() {
    this.#outlines.remove();
  }

  remove() {
    this.#all.remove();
  }
}

/** @type {(unit: Unit, className: string, margin?: number) => SVGElement} */
export const ring = (unit, className, margin = 0.12) =>
  svg("g", { transform: translation(unit.at) }, baseShape(unit, className, margin));

/** Outside a ring, and for round bases only: a stand shows its own front. @param {Unit} unit */
export function facingMark(unit) {
  const marks = unit.depth ? [] : [frontMark({ ...unit, width: unit.width + 0.3 })];
  return svg("g", { class: "facing", transform: translation(unit.at) }, ...marks);
}

/** A counter is drawn already turned, so this turns it by the difference. @type {(unit: Unit, at: Spot, facing: number) => SVGElement} */
function counterAt(unit, at, facing) {
  const turn = unit.depth || unit.shows_facing ? facing - unit.facing : 0;
  const place = { class: "end", transform: `${translation(at)} rotate(${turn})` };
  return svg("g", place, drawCounter({ ...unit, at: [0, 0] }));
}

/** Shown at the top of the board, where no finger hides it. */
export function showReadout(figure = "", what = "", why = "") {
  const readout = byId("readout");
  readout.hidden = !(figure || what || why);
  readout.replaceChildren(html("b", {}, figure), html("span", {}, what), html("span", { className: "why" }, why));
}
