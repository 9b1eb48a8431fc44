// A unit's base, with its code and badges.
/** @import { Base, Unit } from "./types.js" */
import { svg, translation } from "./svg.js";

const SIDES = 6;

/** @param {number} seat */
export const sideClass = (seat) => `side${seat % SIDES}`;

/** From the centre of a base to its nearest edge. @param {Base} base */
export const innerRadius = (base) => Math.min(base.width, base.depth ?? base.width) / 2;

/** @type {(base: Base, className: string, margin?: number) => SVGElement} */
export function baseShape({ width, depth, facing }, className, margin = 0) {
  if (!depth) return svg("circle", { class: className, r: width / 2 + margin });
  const [across, down] = [width + 2 * margin, depth + 2 * margin];
  const box = { x: -across / 2, y: -down / 2, width: across, height: down, rx: 0.04 + margin };
  return svg("rect", { class: className, ...box, transform: `rotate(${facing})` });
}

/** @param {Unit} unit */
export function drawCounter(unit) {
  const classes = `counter ${sideClass(unit.seat)}${unit.acted ? " acted" : ""}`;
  const counter = svg("g", { class: classes, transform: translation(unit.at), "data-code": unit.code });
  if (unit.altitude) counter.append(baseShape(unit, "airborne", 0.12));
  counter.append(baseShape(unit, "base"));
  if (unit.shows_facing || unit.depth) counter.append(frontMark(unit));
  counter.append(face(unit), svg("title", {}, `${unit.code} ${unit.name}`));
  return counter;
}

/** @param {Unit} unit */
export function drawFallen(unit) {
  const arm = innerRadius(unit) * 0.55;
  const cross = svg("path", { d: `M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}` });
  const title = svg("title", {}, `${unit.code} ${unit.name} fell here`);
  return svg("g", { class: "fallen", transform: translation(unit.at) }, baseShape(unit, "base"), cross, title);
}

/** @param {Unit} unit */
export function frontMark(unit) {
  const front = (unit.depth ?? unit.width) / 2;
  const size = innerRadius(unit) * 0.4;
  const d = `M${-size} ${-front}L0 ${-front - size}L${size} ${-front}z`;
  return svg("path", { class: "front", d, transform: `rotate(${unit.facing})` });
}

/** Drawn 100 across and then shrunk, since browsers set very small type badly. @param {Unit} unit */
function face(unit) {
  const size = unit.code.length > 3 ? 35 : 44;
  const group = svg("g", { class: "face", transform: `scale(${innerRadius(unit) / 50})` });
  group.append(svg("text", { "font-size": size }, unit.code));
  if (unit.leads) group.append(badge("leads", "★", -37, -37));
  if (unit.wounds_taken) group.append(badge("wounded", String((unit.wounds ?? 1) - unit.wounds_taken), 37, -37));
  if (unit.acted) group.append(badge("done", "✓", 37, 37));
  return group;
}

/** @type {(className: string, sign: string, x: number, y: number) => SVGElement} */
function badge(className, sign, x, y) {
  const place = { class: `badge ${className}`, transform: `translate(${x} ${y})` };
  return svg("g", place, svg("circle", { r: 19 }), svg("text", { "font-size": 26 }, sign));
}
