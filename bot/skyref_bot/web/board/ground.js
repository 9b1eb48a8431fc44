// Terrain, for a page that picks it or marks it.
/** @import { Scene, Spot, Terrain } from "./types.js" */
import { distance, pointList, svg } from "./svg.js";

/** From the lowest, as they are drawn. */
export const TERRAIN_KINDS = [
  "hill",
  "wooded hill",
  "rough",
  "swamp",
  "stream",
  "river",
  "woods",
  "village",
  "building",
  "wall",
  "objective",
];

/** @type {(terrain: Terrain, attributes: Record<string, string>) => SVGElement} */
export function outline({ points, radius }, attributes) {
  if (radius) return svg("circle", { cx: points[0][0], cy: -points[0][1], r: radius, ...attributes });
  return svg("polygon", { points: pointList(points), ...attributes });
}

/** The topmost terrain at a spot. @type {(scene: Scene, spot: Spot) => Terrain | undefined} */
export const terrainAt = (scene, spot) =>
  lowestFirst(scene.terrain)
    .reverse()
    .find((piece) => covers(piece, spot));

/** @param {Terrain[]} terrain */
function lowestFirst(terrain) {
  return [...terrain].sort((a, b) => TERRAIN_KINDS.indexOf(a.kind) - TERRAIN_KINDS.indexOf(b.kind));
}

/** A spot is inside a polygon if a line due east of it crosses an odd number of edges.
 * @type {(terrain: Terrain, spot: Spot) => boolean} */
function covers({ points, radius }, [x, y]) {
  if (radius) return distance(points[0], [x, y]) <= radius;
  const crossed = points.filter(([x1, y1], index) => {
    const [x2, y2] = points[(index + 1) % points.length];
    const straddles = Math.min(y1, y2) <= y && y < Math.max(y1, y2);
    return straddles && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  });
  return crossed.length % 2 === 1;
}
