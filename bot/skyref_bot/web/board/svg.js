// SVG counts downwards and the table counts upwards, so every y is negated on its way in.
/** @import { Spot } from "./types.js" */

/**
 * A string among the children becomes text, never markup.
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {Spot} spot */
export const translation = ([x, y]) => `translate(${x} ${-y})`;

/** @param {Spot[]} spots */
export const pointList = (spots) => spots.map(([x, y]) => `${x},${-y}`).join(" ");

/** @type {(from: Spot, to: Spot) => number} */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** Degrees clockwise from north. @type {(from: Spot, to: Spot) => number} */
export const bearing = (from, to) => ((Math.atan2(to[0] - from[0], to[1] - from[1]) * 180) / Math.PI + 360) % 360;

/** @type {(from: Spot, to: Spot, share: number) => Spot} */
export const between = (from, to, share) => [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];

/** @type {(value: number, measure: string) => string} */
export const lengthText = (value, measure) => `${Number(value.toFixed(1))}${measure === '"' ? "" : " "}${measure}`;

/**
 * The smallest area that holds some spots.
 * @param {Spot[]} spots
 * @returns {import("./types.js").Area}
 */
export function areaAround(spots, margin = 0) {
  const xs = spots.map(([x]) => x);
  const ys = spots.map(([, y]) => y);
  const left = Math.min(...xs) - margin;
  const bottom = Math.min(...ys) - margin;
  return [left, bottom, Math.max(...xs) + margin - left, Math.max(...ys) + margin - bottom];
}
