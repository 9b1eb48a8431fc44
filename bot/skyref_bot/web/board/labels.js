// Text that keeps its size on the screen however far the board is zoomed.
/** @import { Scene, Spot } from "./types.js" */
import { sideClass } from "./counters.js";
import { paint, placing } from "./paint.js";
import { svg, translation } from "./svg.js";

/** A scene's labels. Each was given a place that is clear at its own scale, and at every closer one. */
export class Labels {
  /** @param {Pick<Scene, "labels" | "furthest">} scene */
  constructor({ labels, furthest }) {
    this.furthest = furthest;
    this.all = labels.map((label) => {
      const face = svg("g", { class: "face" }, ...paint(label.shapes));
      return {
        ...label,
        face,
        element: svg("g", { class: `tag ${sideClass(label.seat)}` }, ...paint(label.stem), face),
      };
    });
  }

  /** Beyond the furthest scale, they shrink with the table. @param {number} zoom Pixels to one of the table's units. */
  sizeFor(zoom) {
    const scale = Math.max(zoom, this.furthest);
    for (const label of this.all) {
      label.element.classList.toggle("crowded-out", scale < label.scale);
      label.face.setAttribute("transform", placing(label.pin, 1 / scale));
    }
  }
}

/** @type {(text: string, spot: Spot, scale: number, className: string) => SVGElement} */
export function screenText(text, spot, scale, className) {
  return svg("text", { class: `label ${className}`, transform: `${translation(spot)} scale(${1 / scale})` }, text);
}
