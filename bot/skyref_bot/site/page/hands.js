// What a tap or a drag on the board means, with the tool in hand.
/** @import { Board } from "../board/board.js" */
/** @import { Drag } from "../board/gestures.js" */
/** @import { Spot, Unit } from "../board/types.js" */
import { terrainAt } from "../board/ground.js";
import { dragTerrain, dragToPlace, drawTerrain, place } from "./arranging.js";
import { changesTheTable } from "./draft.js";
import { dragUnits, pendingShift } from "./moving.js";
import { pickTarget, pickUnits, tapUnit } from "./picking.js";
import { mayCommand, state, unitsWith, update } from "./state.js";

/** @type {(board: Board, spot: Spot) => void} */
export function tap(board, spot) {
  const unit = board.unitAt(spot);
  if (state.tool === "replay") return;
  if (state.tool === "ruler") update({ ruler: undefined });
  else if (awaitsASpot()) place({ at: spot });
  else if (unit) tapUnit(unit);
  else if (state.target !== undefined) pickTarget(undefined);
  else {
    pickUnits([]);
    if (state.tool === "arrange" && board.scene) update({ terrain: terrainAt(board.scene, spot)?.name ?? "" });
  }
}

/** @type {(board: Board, spot: Spot) => Drag | undefined} */
export function grab(board, spot) {
  const unit = board.unitAt(spot);
  if (state.tool === "ruler") return measure(spot);
  if (state.tool === "replay" || state.sending) return undefined;
  if (!isArranging()) return grabPending(board, spot) ?? grabOwn(unit, spot);
  if (state.brush) return drawTerrain(state.brush, spot);
  if (unit && mayCommand([unit.id])) return dragToPlace(unit, spot);
  // Terrain has to be tapped first, or there would be nowhere left to pan from.
  const terrain = board.scene && terrainAt(board.scene, spot);
  return terrain && terrain.name === state.terrain ? dragTerrain(terrain, spot) : undefined;
}

/** @type {(unit: Unit | undefined, spot: Spot) => Drag | undefined} */
const grabOwn = (unit, spot) => (unit && mayCommand([unit.id]) ? dragUnits(unit, spot) : undefined);

/** The end of a pending move can be dragged, as if its units had been taken from where they stand. @type {typeof grab} */
function grabPending(board, spot) {
  const shift = pendingShift();
  if (!shift) return undefined;
  /** @type {Spot} */
  const origin = [spot[0] - shift[0], spot[1] - shift[1]];
  const unit = board.unitAt(origin);
  return unit && state.picked.includes(unit.id) ? dragUnits(unit, origin) : undefined;
}

/** Units that come on in play are placed too, and can be shifted until that is confirmed. */
export const isArranging = () => state.tool === "arrange" || state.steps.some(changesTheTable);

/** Whether the picked units are off the table, so that a tap puts them down. */
export const awaitsASpot = () => mayCommand(state.picked) && !unitsWith(state.picked).length;

/** @type {(from: Spot) => Drag} */
function measure(from) {
  return { move: (to) => update({ ruler: [from, to] }), drop() {}, cancel: () => update({ ruler: undefined }) };
}
