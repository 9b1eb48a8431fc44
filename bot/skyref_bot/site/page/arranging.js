// Deployment and terrain: dragged with no distance checked.
/** @import { Drag } from "../board/gestures.js" */
/** @import { Spot, Terrain, Unit } from "../board/types.js" */
/** @import { Question } from "./moving.js" */
/** @import { Finger, Step, TerrainStep } from "./types.js" */
import { outline } from "../board/ground.js";
import { areaAround, distance } from "../board/svg.js";
import { setSteps } from "./draft.js";
import { movingLayer, showReadout } from "./ghost.js";
import { change, dragPicked, shifted } from "./moving.js";
import { pickUnits, warbandOf } from "./picking.js";
import { currentScene, sameUnits, state, unitsWith, update } from "./state.js";

/** A step takes the place of any earlier one for the same thing. @type {(step: Step, same: (other: Step) => boolean) => void} */
const putStep = (step, same) => setSteps([...state.steps.filter((other) => !same(other)), step]);

/** @type {(name: string) => (step: Step) => boolean} */
const concerns = (name) => (step) => "name" in step && step.name === name;

/** If the picked units were the last to be put down, that step is changed. @type {(changes: Partial<Finger>) => Question} */
function placing(changes) {
  const index = state.steps.length - 1;
  const last = state.steps[index];
  const earlier = last?.kind === "place" && sameUnits(last.units, state.picked) ? last : undefined;
  const finger = { units: state.picked, to: earlier?.at, facing: earlier?.facing, ...changes };
  return { finger, replaces: earlier && index, placing: true };
}

/** Put the picked units down. What is not given stays as it is. @param {() => Partial<Finger>} changes */
export const place = (changes) => change(() => placing(changes()));

/** The way that the picked units were last turned. */
export const placedFacing = () => placing({}).finger.facing;

/** @type {(unit: Unit, from: Spot, leeway: number) => Drag} */
export function dragToPlace(unit, from, leeway) {
  if (!state.picked.includes(unit.id)) pickUnits(warbandOf(unit));
  const middle = placing({}).finger.to ?? centreOf(unitsWith(state.picked));
  return dragPicked(from, (by) => placing({ to: shifted(middle, by), leeway }));
}

/** @param {Omit<Terrain, "height"> & {height?: number}} terrain */
export function putTerrain({ name, kind, points, radius, height, followsGround }) {
  /** @type {TerrainStep} */
  const step = { kind: "terrain", name, terrain: kind, points, radius, height: followsGround ? undefined : height };
  update({ terrain: name, brush: undefined });
  putStep(step, concerns(name));
}

/** @param {string} name */
export function removeTerrain(name) {
  update({ terrain: "" });
  if (state.view?.scene?.terrain.some((piece) => piece.name === name)) putStep({ kind: "clear", name }, concerns(name));
  else setSteps(state.steps.filter((step) => !concerns(name)(step)));
}

/** @type {(terrain: Terrain, from: Spot) => Drag} */
export function dragTerrain(terrain, from) {
  return shaping((spot) => {
    const points = terrain.points.map((point) => shifted(point, [spot[0] - from[0], spot[1] - from[1]]));
    return { ...terrain, points };
  }, putTerrain);
}

/** A rectangle from corner to corner, or a circle from its centre. @type {(brush: {kind: string, round: boolean}, start: Spot) => Drag} */
export function drawTerrain({ kind, round }, start) {
  const [from, name] = [shifted(start, [0, 0]), unusedName(kind)];
  return shaping(
    (spot) => {
      const to = shifted(spot, [0, 0]);
      if (round) return { name, kind, height: 0, points: [from], radius: Number(distance(from, to).toFixed(2)) };
      return { name, kind, height: 0, points: [from, [to[0], from[1]], to, [from[0], to[1]]] };
    },
    (terrain) => putTerrain({ ...terrain, height: undefined }),
  );
}

/** @type {(shapeAt: (spot: Spot) => Terrain, done: (terrain: Terrain) => void) => Drag} */
function shaping(shapeAt, done) {
  /** @type {Terrain | undefined} */
  let terrain;
  function cancel() {
    movingLayer.replaceChildren();
    showReadout("");
  }
  return {
    move(spot) {
      terrain = shapeAt(spot);
      movingLayer.replaceChildren(outline(terrain, { class: "shaping" }));
      const [, , across, up] = areaAround(terrain.points, terrain.radius);
      showReadout(`${terrain.name}: ${across.toFixed(1)} × ${up.toFixed(1)}`);
    },
    drop() {
      cancel();
      if (terrain) done(terrain);
    },
    cancel,
  };
}

/** @param {string} kind */
function unusedName(kind) {
  const pieces = [currentScene(), state.view?.scene].flatMap((scene) => scene?.terrain ?? []);
  const stem = kind[0].toUpperCase() + kind.slice(1);
  let number = 1;
  while (pieces.some(({ name }) => name.toLowerCase() === `${kind} ${number}`)) number++;
  return `${stem} ${number}`;
}

/** @type {(units: Unit[]) => Spot} */
function centreOf(units) {
  const [left, bottom, across, up] = areaAround(units.map((unit) => unit.at));
  return [left + across / 2, bottom + up / 2];
}
