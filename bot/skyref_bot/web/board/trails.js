// Where units went, and whom they attacked.
/** @import { Scene, Spot } from "./types.js" */
import { innerRadius, sideClass } from "./counters.js";
import { bearing, between, distance, pointList, svg, translation } from "./svg.js";

const GLIDE_MILLISECONDS = 600;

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

/** Slide a counter along the way that it came. @type {(counter: SVGElement, path: Spot[]) => void} */
export function glide(counter, path) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const frames = path.map(([x, y]) => ({ transform: `translate(${x}px, ${-y}px)` }));
  counter.animate(frames, { duration: GLIDE_MILLISECONDS, easing: "ease-in-out" });
}
