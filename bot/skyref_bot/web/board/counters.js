// A unit's counter, and the outlines that a page draws around one.
/** @import { Base, Unit } from "./types.js" */
import { paint } from "./paint.js";
import { svg, translation } from "./svg.js";

const SIDES = 6;

/** @param {number | null} seat */
export const sideClass = (seat) => (seat === null ? "" : `side${seat % SIDES}`);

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
  const place = { class: `counter ${sideClass(unit.seat)}`, transform: translation(unit.at), "data-code": unit.code };
  const face = paint(unit.shapes);
  face.find((shape) => shape.getAttribute("fill") === "var(--fill)")?.classList.add("base");
  const plate = svg("g", { class: "code" }, ...paint(unit.plate));
  return svg("g", place, ...face, plate, svg("title", {}, `${unit.code} ${unit.name}`));
}

/** Only a unit in the air has one. @param {Unit} unit */
export const drawShadow = (unit) =>
  paint(unit.shadow).map((shape) => svg("g", { transform: translation(unit.at) }, shape));

/** Where a unit fell, or went Up from. @param {Unit} unit */
export function drawDeparted(unit) {
  const place = { class: `${unit.up ? "went-up" : "fallen"} ${sideClass(unit.seat)}`, transform: translation(unit.at) };
  const title = `${unit.code} ${unit.name} ${unit.up ? "went Up from" : "fell"} here`;
  return svg("g", place, ...paint(unit.shapes), svg("title", {}, title));
}

/** @param {Unit} unit */
export function frontMark(unit) {
  const front = (unit.depth ?? unit.width) / 2;
  const size = innerRadius(unit) * 0.4;
  const d = `M${-size} ${-front}L0 ${-front - size}L${size} ${-front}z`;
  return svg("path", { class: "front", d, transform: `rotate(${unit.facing})` });
}
