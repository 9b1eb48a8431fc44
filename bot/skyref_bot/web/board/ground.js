// The table itself: its grid, and terrain that is told apart by pattern as well as by colour.
/** @import { Scene, Spot, Terrain } from "./types.js" */
import { distance, pointList, svg } from "./svg.js";

const RIPPLE = "M2 13q5-6 10 0t10 0";
/** Each kind's motif on a tile 24 across. Hills come first, since other terrain may stand on them. */
const MOTIFS = new Map([
  ["hill", "M3 17q9-14 18 0"],
  ["wooded hill", "M6 18l6-13l6 13z"],
  ["rough", "M5 6h1M17 10h1M9 18h1"],
  ["swamp", "M4 16h16M8 8l4 8l4-8"],
  ["stream", RIPPLE],
  ["river", RIPPLE],
  ["woods", "M7 12a5 5 0 1 0 10 0a5 5 0 1 0-10 0"],
  ["village", "M7 18v-7l5-5l5 5v7z"],
  ["building", "M0 24L24 0M0 12L12 0M12 24L24 12"],
  ["wall", ""],
  ["objective", ""],
]);
export const TERRAIN_KINDS = [...MOTIFS.keys()];

/** @param {string} kind */
const classOf = (kind) => kind.replace(" ", "-");

/** @type {(scene: Scene, boardId: string) => SVGElement[]} */
export function drawGround(scene, boardId) {
  /** @param {string} kind */
  const patternId = (kind) => `${boardId}-${classOf(kind)}`;
  const patterns = [...MOTIFS].map(([kind, d]) => {
    const tile = { id: patternId(kind), width: 1, height: 1, viewBox: "0 0 24 24", patternUnits: "userSpaceOnUse" };
    return svg(
      "pattern",
      { ...tile, class: classOf(kind) },
      svg("rect", { width: 24, height: 24 }),
      svg("path", { d }),
    );
  });
  const terrain = lowestFirst(scene.terrain).map((piece) =>
    outline(piece, { class: `terrain ${classOf(piece.kind)}`, fill: `url(#${patternId(piece.kind)})` }),
  );
  return [
    svg("defs", {}, ...patterns),
    svg("rect", { class: "felt", y: -scene.depth, width: scene.width, height: scene.depth }),
    ...terrain,
    svg("path", { class: "grid fine", d: rulings(scene, 1) }),
    svg("path", { class: "grid", d: rulings(scene, 5) }),
  ];
}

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

/** @type {(scene: Scene, step: number) => string} */
function rulings({ width, depth }, step) {
  let path = "";
  for (let x = step; x < width; x += step) path += `M${x} 0V${-depth}`;
  for (let y = step; y < depth; y += step) path += `M0 ${-y}H${width}`;
  return path;
}
