// Where units went, and whom they attacked.
/** @import { Scene, Spot } from "./types.js" */
import { sideClass } from "./counters.js";
import { paint } from "./paint.js";
import { distance, svg } from "./svg.js";

/** @param {Pick<Scene, "trails">} scene */
export function drawTrails({ trails }) {
  return trails.map(({ kind, seat, shapes }) =>
    svg("g", { class: `trail ${kind} ${sideClass(seat)}` }, ...paint(shapes)),
  );
}

/** `translation`, as CSS writes it. @param {Spot} spot */
export const cssPlace = ([x, y]) => `translate(${x}px, ${-y}px)`;

/** Slide a counter along a path at an even speed. @type {(counter: SVGElement, path: Spot[], duration: number) => void} */
export function slide(counter, path, duration) {
  const gone = [0];
  path.slice(1).forEach((spot, leg) => gone.push(gone[leg] + distance(path[leg], spot)));
  const length = gone[gone.length - 1];
  if (!length) return;
  const frames = path.map((spot, index) => ({ transform: cssPlace(spot), offset: gone[index] / length }));
  counter.animate(frames, { duration, easing: "ease-in-out" });
}
