// What follows a finger. It is redrawn on every frame, so it touches nothing else on the page.
/** @import { Spot, Unit } from "../board/types.js" */
import { drawCounter } from "../board/counters.js";
import { pointList, svg, translation } from "../board/svg.js";
import { byId, html } from "./html.js";

export const movingLayer = svg("g");

export class Ghost {
  #way = svg("polyline", { class: "way" });
  #counters;
  #all;

  /** @param {Unit[]} units */
  constructor(units) {
    this.#counters = svg("g", {}, ...units.map(drawCounter));
    this.#all = svg("g", { class: "ghost" }, this.#way, this.#counters);
    movingLayer.replaceChildren(this.#all);
  }

  /** @type {(by: Spot, way: Spot[]) => void} */
  show(by, way) {
    this.#counters.setAttribute("transform", translation(by));
    this.#way.setAttribute("points", pointList(way));
  }

  /** @param {boolean} refused */
  refuse(refused) {
    this.#all.classList.toggle("refused", refused);
  }

  remove() {
    this.#all.remove();
  }
}

/** Shown at the top of the board, where no finger hides it. */
export function showReadout(figure = "", detail = "") {
  const readout = byId("readout");
  readout.hidden = !figure;
  readout.replaceChildren(html("b", {}, figure), html("span", {}, detail));
}
