// Where units went, and whom they attacked.
/** @import { Scene, Spot } from "./types.js" */
import { innerRadius, sideClass } from "./counters.js";
import { bearing, between, distance, pointList, svg, translation } from "./svg.js";

/** @param {Scene} scene */
export function drawTrails(scene) {
  const units = new Map([...scene.fallen, ...scene.units].map((unit) => [unit.id, unit]));
  const moves = scene.moves.flatMap(({ unit: id, path }) => {
    const unit = units.get(id);
    return unit && path.length > 1 ? [arrow(path, `trail ${sideClass(unit.seat)}`, innerRadius(unit))] : [];
  });
  const attacks = scene.attacks.flatMap(([from, to]) => {
    const [attacker, target] = [units.get(from), units.get(to)];
    return attacker && target ? [arrow([attacker.at, target.at], "trail attack", innerRadius(target))] : [];
  });
  return [...moves, ...attacks];
}

/** An arrow whose head stops at the edge of a base. @type {(path: Spot[], className: string, radius: number) => SVGElement} */
function arrow(path, className, radius) {
  const [from, to] = path.slice(-2);
  const tip = between(to, from, radius / Math.max(radius, distance(from, to)));
  return svg(
    "g",
    { class: className },
    svg("polyline", { points: pointList(path) }),
    svg("circle", { r: 0.14, transform: translation(path[0]) }),
    svg("path", { d: "M0 0l.2 .45h-.4z", transform: `${translation(tip)} rotate(${bearing(from, to)})` }),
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
