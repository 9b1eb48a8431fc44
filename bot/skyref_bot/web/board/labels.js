// Text that keeps its size on the screen however far the board is zoomed.
/** @import { Label, Scene, Spot } from "./types.js" */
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

  /** The units that are named by the label on a spot. @type {(spot: Spot, zoom: number) => number[]} */
  namedAt([x, y], zoom) {
    const scale = Math.max(zoom, this.furthest);
    const found = this.all.find((label) => {
      const [[left, top], [right, bottom]] = cornersOf(label, scale);
      return scale >= label.scale && left <= x && x <= right && bottom <= y && y <= top;
    });
    return found?.units ?? [];
  }
}

/** The top left and the bottom right, on the table. By default, at its largest. @type {(label: Label, scale?: number) => Spot[]} */
export function cornersOf(label, scale = label.scale) {
  const [[x, y], [left, top, right, bottom]] = [label.pin, label.box];
  return [
    [x + left / scale, -y - top / scale],
    [x + right / scale, -y - bottom / scale],
  ];
}

/** @type {(text: string, spot: Spot, scale: number, className: string) => SVGElement} */
export function screenText(text, spot, scale, className) {
  return svg("text", { class: `label ${className}`, transform: `${translation(spot)} scale(${1 / scale})` }, text);
}
