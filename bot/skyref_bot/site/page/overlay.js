// What is drawn over the scene: deployment zones, the picked units and their reach, a corridor, and the ruler.
/** @import { Spot } from "../board/types.js" */
import { sideClass } from "../board/counters.js";
import { outline } from "../board/ground.js";
import { screenText } from "../board/labels.js";
import { areaAround, between, distance, lengthText, pointList, svg, translation } from "../board/svg.js";
import { facingMark, ring } from "./ghost.js";
import { planArrows } from "./plans.js";
import { currentScene, mayCommand, state, unitsWith, unitWith } from "./state.js";
import { isOutOfReach } from "./target-sheet.js";

/** @param {number} scale Pixels to a unit. */
export function drawOverlay(scale) {
  if (state.tool === "replay") return [];
  if (state.tool === "ruler") return state.ruler ? ruler(...state.ruler, scale) : [];
  const pickedTerrain = currentScene()?.terrain.filter(({ name }) => name === state.terrain) ?? [];
  return [
    ...(state.tool === "arrange" ? zones(scale) : []),
    ...planArrows(),
    ...(state.tool === "play" && state.target === undefined && mayCommand(state.picked) ? reach() : []),
    ...corridor(),
    ...pickedTerrain.map((terrain) => outline(terrain, { class: "shaping" })),
    ...unitsWith(state.picked).map((unit) => ring(unit, "picked")),
    ...unitsWith(state.picked).map(facingMark),
    ...unitsWith(state.target === undefined ? [] : [state.target]).map((unit) => ring(unit, "target")),
  ];
}

/** Each further action's ground lies under the last, so the nearest is the darkest. */
function reach() {
  const { areas = [], headings = [] } = state.reach ?? {};
  /** @param {Spot[][]} rings */
  const outlineOf = (rings) => rings.map((spots) => `M${pointList(spots)}z`).join("");
  return [
    ...areas.map((rings) => svg("path", { class: "reach", d: outlineOf(rings) })),
    ...headings.map((line) => svg("polyline", { class: "heading", points: pointList(line) })),
  ];
}

/** @param {number} scale */
function zones(scale) {
  return (state.seat?.zones ?? []).flatMap(({ seat, points, own }) => {
    const zone = svg("polygon", { class: `zone ${sideClass(seat)}`, points: pointList(points) });
    const [left, bottom, across, up] = areaAround(points);
    // Just off the table, where it hides no model and no name.
    const y = bottom > 0 ? bottom + up + 10 / scale : -12 / scale;
    return own ? [zone, screenText("Your deployment zone", [left + across / 2, y], scale, "")] : [zone];
  });
}

function corridor() {
  const { corridor: corners = [], blockers = [], look, shooter } = state.pick ?? {};
  const ends = [unitWith(shooter), unitWith(state.target)].flatMap((unit) => (unit ? [unit.at] : []));
  const className = `corridor${look?.ok && !isOutOfReach() ? "" : " blocked"}`;
  const terrain = currentScene()?.terrain.filter(({ name }) => blockers.includes(name)) ?? [];
  return [
    svg("polygon", { class: className, points: pointList(corners.length ? corners : ends) }),
    ...terrain.map((piece) => outline(piece, { class: "blocker" })),
    ...unitsWith(blockers.filter((blocker) => typeof blocker === "number")).map((unit) => ring(unit, "blocker")),
  ];
}

/** @type {(from: Spot, to: Spot, scale: number) => SVGElement[]} */
function ruler(from, to, scale) {
  const [x, y] = between(from, to, 0.5);
  const length = lengthText(distance(from, to), currentScene()?.measure ?? "");
  return [
    svg("polyline", { class: "ruler", points: pointList([from, to]) }),
    ...[from, to].map((end) => svg("circle", { class: "ruler", r: 4 / scale, transform: translation(end) })),
    screenText(length, [x, y + 16 / scale], scale, "measured"),
  ];
}
