// What a tap or a drag on the board means, with the tool in hand.
/** @import { Board } from "../board/board.js" */
/** @import { Drag } from "../board/gestures.js" */
/** @import { Spot, Unit } from "../board/types.js" */
import { terrainAt } from "../board/ground.js";
import { dragTerrain, dragToPlace, drawTerrain, place } from "./arranging.js";
import { changesTheTable } from "./draft.js";
import { changeMove, dragToMove } from "./moving.js";
import { pickTarget, pickUnits, tapUnit } from "./picking.js";
import { mayCommand, sameUnits, state, unitsWith, update } from "./state.js";

/** In pixels: how far a finger may miss a base by, and how far it may be from the spot that it means. */
const [REACH, LEEWAY] = [16, 8];
/** How far it may miss a base by, and land on a label. */
const SLIP = 6;

/** @type {(board: Board, spot: Spot, leeway?: number) => void} */
export function tap(board, spot, leeway = LEEWAY / board.camera.scale) {
  const named = unitsNamed(board, spot);
  const unit = named[0] ?? tapped(board, spot);
  if (state.tool === "replay") return;
  if (state.tool === "ruler") update({ ruler: undefined });
  else if (awaitsASpot() && !(unit && mayCommand([unit.id]) && gapTo(unit, spot) <= 0)) putDown(spot, leeway);
  else if (areOwn(named)) pickUnits(idsOf(named));
  else if (unit) tapUnit(unit);
  else if (state.target !== undefined) pickTarget(undefined);
  else {
    pickUnits([]);
    if (state.tool === "arrange" && board.scene) update({ terrain: terrainAt(board.scene, spot)?.name ?? "" });
  }
}

/** @type {(board: Board, spot: Spot, leeway?: number) => Drag | undefined} */
export function grab(board, spot, leeway = LEEWAY / board.camera.scale) {
  if (state.tool === "ruler") return measure(spot);
  if (state.tool === "replay" || state.sending || state.settling) return undefined;
  const named = state.brush ? [] : unitsNamed(board, spot);
  if (areOwn(named) && !idsOf(named).every((id) => state.picked.includes(id))) pickUnits(idsOf(named));
  const unit = areOwn(named) ? named[0] : grabbed(board, spot);
  if (!isArranging()) return unit && dragToMove(unit, spot, leeway);
  if (state.brush) return drawTerrain(state.brush, spot);
  if (unit) return dragToPlace(unit, spot, leeway);
  // Terrain has to be tapped first, or there would be nowhere left to pan from.
  const terrain = board.scene && terrainAt(board.scene, spot);
  return terrain && terrain.name === state.terrain ? dragTerrain(terrain, spot) : undefined;
}

/** Where two are one above the other, the player's own comes first, and the enemy once that is picked. @type {(board: Board, spot: Spot) => Unit | undefined} */
function tapped(board, spot) {
  const near = unitsNear(board, spot);
  const under = near.filter((unit) => gapTo(unit, spot) <= 0);
  const [own, enemy] = [under.find(({ id }) => mayCommand([id])), under.find(({ id }) => !mayCommand([id]))];
  const looksBelow = own && enemy && sameUnits(state.picked, [own.id]) && state.target === undefined;
  return looksBelow ? enemy : (own ?? near[0]);
}

/** A near miss goes to those that are picked already. @type {typeof tapped} */
function grabbed(board, spot) {
  const own = unitsNear(board, spot).filter(({ id }) => mayCommand([id]));
  const picked = own.find(({ id }) => state.picked.includes(id));
  return picked && (gapTo(picked, spot) <= 0 || gapTo(own[0], spot) > 0) ? picked : own[0];
}

/** By the label under a finger, the nearest first. A near miss of a base still means that base. @type {typeof unitsNear} */
function unitsNamed(board, spot) {
  const [nearest] = unitsNear(board, spot);
  if (nearest && gapTo(nearest, spot) * board.camera.scale < SLIP) return [];
  return unitsWith(board.namedAt(spot)).sort((one, other) => gapTo(one, spot) - gapTo(other, spot));
}

/** @param {Unit[]} units */
const idsOf = (units) => units.map(({ id }) => id);

/** @param {Unit[]} units */
const areOwn = (units) => units.length > 0 && mayCommand(idsOf(units));

/** The nearest first. @type {(board: Board, spot: Spot) => Unit[]} */
function unitsNear({ scene, camera }, spot) {
  const near = scene?.units.filter((unit) => gapTo(unit, spot) * camera.scale < REACH) ?? [];
  return near.sort((one, other) => gapTo(one, spot) - gapTo(other, spot));
}

/** From the edge of a base, and less than 0 on it. @type {(unit: Unit, spot: Spot) => number} */
function gapTo({ at, facing, width, depth }, [x, y]) {
  const [east, north, angle] = [x - at[0], y - at[1], (facing * Math.PI) / 180];
  if (!depth) return Math.hypot(east, north) - width / 2;
  const ahead = east * Math.sin(angle) + north * Math.cos(angle);
  const aside = east * Math.cos(angle) - north * Math.sin(angle);
  return Math.max(Math.abs(ahead) - depth / 2, Math.abs(aside) - width / 2);
}

/** In play, the server knows whether this is a landing or a reinforcement. @type {(to: Spot, leeway: number) => void} */
function putDown(to, leeway) {
  if (isArranging()) place(() => ({ to, leeway }));
  else changeMove(() => ({ to, leeway }));
}

/** Units that come on in play are placed too, and can be shifted until that is confirmed. */
export const isArranging = () => state.tool === "arrange" || state.steps.some(changesTheTable);

/** Whether the picked units are off the table, so that a tap puts them down. */
export const awaitsASpot = () => mayCommand(state.picked) && !unitsWith(state.picked).length;

/** @type {(from: Spot) => Drag} */
function measure(from) {
  return { move: (to) => update({ ruler: [from, to] }), drop() {}, cancel: () => update({ ruler: undefined }) };
}
