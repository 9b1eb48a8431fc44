// Names, at one size on the screen however far the board is zoomed. One that finds no room is left out.
/** @import { Area, Scene, Spot, Unit } from "./types.js" */
import { sideClass } from "./counters.js";
import { areaAround, distance, lengthText, svg, translation } from "./svg.js";

/** @typedef {{text: string, className: string, beside: Area}} Label */

const LINE = 16;
const LONGEST_NAME = 22;
/** Pixels to a unit, from which each model's marks and the terrain's heights are shown. */
const CLOSE = 14;
/** A warband's name leaves out those that are further than this from its first model. */
const STRAGGLING = 10;

/** @type {(scene: Scene, scale: number) => SVGElement[]} */
export function drawLabels(scene, scale) {
  const taken = scene.units.map((unit) => areaOf([unit]));
  const bands = warbandsIn(scene);
  const marks = scale >= CLOSE ? bands.flatMap(markLabels) : [];
  const labels = [...bands.map(bandLabel), ...marks, ...terrainLabels(scene, scale)];
  return labels.flatMap(({ text, className, beside }) => {
    const across = (text.length * 6.4) / scale;
    const up = LINE / scale;
    for (const [x, y] of spotsBy(beside, up, className === "place")) {
      /** @type {Area} */
      const area = [Math.max(0, Math.min(x - across / 2, scene.width - across)), y - up / 2, across, up];
      if (taken.some((other) => overlap(area, other))) continue;
      taken.push(area);
      return [screenText(text, [area[0] + across / 2, y], scale, className)];
    }
    return [];
  });
}

/** @type {(text: string, spot: Spot, scale: number, className: string) => SVGElement} */
export function screenText(text, spot, scale, className) {
  return svg("text", { class: `label ${className}`, transform: `${translation(spot)} scale(${1 / scale})` }, text);
}

/** @type {(area: Area, line: number, inside: boolean) => Spot[]} */
function spotsBy([left, bottom, across, up], line, inside) {
  const heights = [bottom - line * 0.6, bottom + up + line * 0.6, bottom - line * 1.7, bottom + up + line * 1.7];
  if (inside && up > line) heights.unshift(bottom + up / 2);
  return heights.map((y) => [left + across / 2, y]);
}

/** @param {Scene} scene */
function warbandsIn(scene) {
  /** @type {Map<string, Unit[]>} */
  const bands = new Map();
  for (const unit of scene.units) {
    const key = `${unit.seat} ${unit.band}`;
    bands.set(key, [...(bands.get(key) ?? []), unit]);
  }
  return [...bands.values()];
}

/** @param {Unit} unit */
function marksOf({ altitude, marks = [], new_wounds }) {
  return [...(altitude ? [`▲${altitude}`] : []), ...marks, ...(new_wounds ? [`−${new_wounds}`] : [])];
}

/** What all of a warband have in common is said once, beside its name. @param {Unit[]} band */
const sharedMarks = (band) => marksOf(band[0]).filter((mark) => band.every((unit) => marksOf(unit).includes(mark)));

/** @type {(band: Unit[]) => Label} */
function bandLabel(band) {
  const [first] = band;
  const together = band.filter((unit) => distance(unit.at, first.at) < STRAGGLING);
  const text = [shortened(first.band), shortened(sharedMarks(band).join(", "))].filter(Boolean).join(" · ");
  return { text, className: sideClass(first.seat), beside: areaOf(together) };
}

/** @type {(band: Unit[]) => Label[]} */
function markLabels(band) {
  const shared = sharedMarks(band);
  return band.flatMap((unit) => {
    const own = marksOf(unit).filter((mark) => !shared.includes(mark));
    const text = `${unit.code} ${shortened(own.join(", "))}`;
    return own.length ? [{ text, className: "marks", beside: areaOf([unit]) }] : [];
  });
}

/** @type {(scene: Scene, scale: number) => Label[]} */
function terrainLabels(scene, scale) {
  return scene.terrain.map(({ name, height, points, radius }) => ({
    text: shortened(name) + (height && scale >= CLOSE ? ` (${lengthText(height, scene.measure)})` : ""),
    className: "place",
    beside: areaAround(points, radius),
  }));
}

/** @param {Unit[]} units */
function areaOf(units) {
  const radius = Math.max(...units.map((unit) => Math.max(unit.width, unit.depth ?? 0) / 2));
  const spots = units.map((unit) => unit.at);
  return areaAround(spots, radius);
}

/** @type {(a: Area, b: Area) => boolean} */
const overlap = (a, b) => a[0] < b[0] + b[2] && b[0] < a[0] + a[2] && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}
