// Which units are picked, and what the server says of them.
/** @import { Unit } from "../board/types.js" */
/** @import { Finger, Pick } from "./types.js" */
import { ask, oneAtATime } from "./server.js";
import { currentScene, draftOf, mayCommand, sameUnits, state, unitsWith, update } from "./state.js";

/** A tap stands alone, so a drag takes its place. But an army that has just been deployed can be dragged about. */
export const keptSteps = () => state.steps.filter((step) => step.kind !== "tap" || step.arranges);

/** Where the picked units' drag is in the draft, if only other units' drags follow it. Dragging again adjusts it. */
export function indexInHand() {
  for (const [index, step] of [...state.steps.entries()].reverse()) {
    if (step.kind !== "dragged") break;
    if (sameUnits(step.finger.units, state.picked)) return index;
    if (step.finger.units.some((id) => state.picked.includes(id))) break;
  }
  return undefined;
}

export function moveInHand() {
  const step = state.steps[indexInHand() ?? -1];
  return step?.kind === "dragged" ? step : undefined;
}

/** The drag in hand, or else one that has yet to go anywhere. @returns {Finger} */
export function fingerInHand() {
  return moveInHand()?.finger ?? { units: state.picked, run: state.gait?.run, on_foot: state.gait?.on_foot };
}

/** After a bend, the next drag goes on from the end of the last. @returns {Finger} */
export const nextFinger = () => (state.bending ? { ...fingerInHand(), via: moveInHand()?.way } : fingerInHand());

export function gaitInUse() {
  const [gaits, { run, on_foot }] = [state.pick?.gaits ?? [], fingerInHand()];
  return gaits.find((gait) => gait.run === run && gait.on_foot === on_foot) ?? gaits[0];
}

/** The question that the reach on show answers. Most changes to a draft leave it as it was, and it is slow to find. */
let reachAsked = "";

const askAboutReach = oneAtATime(async (isLatest) => {
  if (state.tool !== "play" || !mayCommand(state.picked)) return;
  const { units, run = false, on_foot = false, altitude, via } = nextFinger();
  const question = { ...draftOf(keptSteps().slice(0, indexInHand())), finger: { units, run, on_foot, altitude, via } };
  const asking = JSON.stringify([state.view?.at, question]);
  if (state.reach && asking === reachAsked) return;
  const reach = await ask("reach", question);
  if (!isLatest()) return;
  reachAsked = asking;
  update({ reach });
});

export const askAboutPick = () => Promise.all([askAboutReach(), askWhatTheyCanDo()]);

const askWhatTheyCanDo = oneAtATime(async (isLatest) => {
  const { picked: units, target, modifier, steps } = state;
  if (!units.length) return;
  /** @type {Pick} */
  const pick = await ask("pick", { units, target, modifier, ...draftOf(steps) });
  if (isLatest()) update({ pick });
});

/** @param {number[]} picked */
export function pickUnits(picked) {
  update({
    picked,
    target: undefined,
    pick: undefined,
    reach: undefined,
    gait: undefined,
    bending: false,
    terrain: "",
    result: undefined,
  });
  return askAboutPick();
}

/** @param {number | undefined} target */
export function pickTarget(target) {
  update({ target, modifier: 0, pick: undefined });
  return askAboutPick();
}

/** Those of a unit's warband that are on the table. @param {Unit} unit */
export function warbandOf({ seat, band }) {
  return (
    currentScene()
      ?.units.filter((unit) => unit.seat === seat && unit.band === band)
      .map(({ id }) => id) ?? []
  );
}

/** One tap picks a model, a second its whole warband, and a third the model again. @param {Unit} unit */
export function tapUnit(unit) {
  const [first] = unitsWith(state.picked);
  const isATarget = first && first.seat !== unit.seat && !mayCommand([unit.id]);
  if (isATarget && state.tool === "play") return pickTarget(unit.id);
  const again = sameUnits(state.picked, [unit.id]) && state.target === undefined;
  return pickUnits(again ? warbandOf(unit) : [unit.id]);
}
