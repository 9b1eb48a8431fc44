// The sheet for picked units.
/** @import { Unit } from "../board/types.js" */
/** @import { Child } from "./html.js" */
/** @import { Gait } from "./types.js" */
import { place, placedFacing } from "./arranging.js";
import { awaitsASpot, isArranging } from "./hands.js";
import { button, heading, hint, html, row, stepper, toggle } from "./html.js";
import { changeMove } from "./moving.js";
import { askAboutPick, fingerInHand, gaitInUse, moveInHand, pickUnits, warbandOf } from "./picking.js";
import { mayCommand, sameUnits, state, unitsWith, update } from "./state.js";
import { offerButton } from "./words.js";

const TURN_DEGREES = 15;
const NO_MOVE = "No move is left in this turn.";

/** @returns {Child[]} */
export function pickedSheet() {
  const [first] = unitsWith(state.picked);
  const isMine = mayCommand(state.picked);
  const inPlay = isMine && !isArranging();
  const band = first ? warbandOf(first) : [];
  const wider = [band, state.pick?.group ?? []].find((units) => units.length > state.picked.length);
  const widen = wider && button(`All ${wider.length}`, () => pickUnits(wider));
  return [
    heading(inPlay && state.planning ? `A plan for ${pickedName()}` : pickedName(), () => pickUnits([]), widen),
    awaitsASpot() && state.view?.scene && hint(state.pick?.is_spent ? NO_MOVE : "Tap the table to put them down."),
    first && inPlay && moveControls(first),
    first && isMine && !inPlay && row(facingStepper(first, placedFacing, place)),
    inPlay && row(...(state.pick?.offers.map((offer) => offerButton(offer)) ?? [])),
    state.pick?.about && hint(state.pick.about),
    first && !inPlay && hint(isMine ? "Drag to deploy." : "Tap one of the other side for range and sight."),
  ];
}

export function pickedName() {
  const units = unitsWith(state.picked);
  if (units.length === 1) return `${units[0].code} ${units[0].name}`;
  const listed = state.seat?.warbands.find((band) => sameUnits(band.units, state.picked));
  return listed?.name ?? [...new Set(units.map(({ band }) => band))].join(", ");
}

/** @param {Unit} unit */
function moveControls(unit) {
  const [gaits, inUse, move] = [state.pick?.gaits ?? [], gaitInUse(), moveInHand()];
  if (!inUse) return false;
  if (!(inUse.actions || move)) return hint(NO_MOVE);
  /** @param {Gait} gait */
  function choose(gait) {
    update({ gait });
    return move ? changeMove(() => ({ run: gait.run, on_foot: gait.on_foot })) : askAboutPick();
  }
  function bend() {
    update({ bending: !state.bending });
    askAboutPick();
  }
  const altitude = () => fingerInHand().altitude ?? unit.altitude ?? unit.elevation ?? 0;
  /** @param {number} by */
  const climb = (by) => changeMove(() => ({ altitude: Math.min(inUse.ceiling, Math.max(0, altitude() + by)) }));
  const choices = gaits.map((gait) => toggle(gait.name, gait === inUse, () => choose(gait)));
  return row(
    gaits.length > 1 && html("span", { className: "segments" }, ...choices),
    inUse.ceiling > 0 && stepper("Altitude", String(altitude()), ["−", "+"], climb),
    facingStepper(unit, () => fingerInHand().facing, changeMove),
    Boolean(move?.way.length) && toggle("Bend here", state.bending, bend),
  );
}

/**
 * @param {Unit} unit
 * @param {() => number | undefined} wanted The facing that has been asked for, which the board may not show yet.
 * @param {(changes: () => {facing: number}) => void} face
 */
function facingStepper(unit, wanted, face) {
  const facing = () => wanted() ?? unit.facing;
  /** @param {number} by */
  const turn = (by) =>
    face(() => ({ facing: ((Math.round(facing() / TURN_DEGREES) + by) * TURN_DEGREES + 360) % 360 }));
  return stepper("Facing", `${Math.round(facing()) % 360}°`, ["↺", "↻"], turn);
}
