// Dragging models. The page says where the finger is, and the server says what that comes to.
/** @import { Drag } from "../board/gestures.js" */
/** @import { Spot, Unit } from "../board/types.js" */
/** @import { Dragged, Finger, Step } from "./types.js" */
import { setSteps } from "./draft.js";
import { holdBoardSize } from "./framing.js";
import { Ghost, movingLayer, showReadout } from "./ghost.js";
import { fingerInHand, indexInHand, keptSteps, nextFinger, pickTarget, pickUnits } from "./picking.js";
import { ask, oneAtATime, pause, unlessFailed } from "./server.js";
import { draftOf, listeners, state, unitsWith, update } from "./state.js";

const MILLISECONDS_BETWEEN_QUESTIONS = 100;

/**
 * @typedef {object} Question
 * @property {Finger} finger
 * @property {number} [replaces] The index of the step that this would take the place of.
 * @property {boolean} [placing]
 */

/** To a hundredth, which is finer than a finger. @type {(spot: Spot, by: Spot) => Spot} */
export const shifted = ([x, y], [right, up]) => [Number((x + right).toFixed(2)), Number((y + up).toFixed(2))];

/** @type {(question: Question) => Promise<Dragged>} */
const askAbout = ({ finger, replaces, placing }) =>
  ask("drag", { ...draftOf(keptSteps().slice(0, replaces)), finger, placing });

/**
 * Put what a drag or a button comes to into the draft.
 * @param {Question} question
 * @param {Promise<Dragged>} [answer] If it has been asked already.
 */
export async function settle(question, answer = askAbout(question)) {
  update({ settling: true });
  try {
    const { step, why = "" } = await answer;
    if (step || (!why && question.replaces !== undefined)) setSteps(withStep(step, question.replaces));
    if (!step) update({ notice: why });
  } catch (error) {
    unlessFailed(error);
  } finally {
    update({ settling: false });
  }
}

/** @type {(step: Step | undefined, replaces?: number) => Step[]} */
function withStep(step, replaces) {
  const steps = keptSteps();
  steps.splice(replaces ?? steps.length, 1, ...(step ? [step] : []));
  return steps;
}

/** Buttons that are tapped in quick succession each build on the last. */
let latestChange = Promise.resolve();

/** @param {() => Question} question */
export function change(question) {
  latestChange = latestChange.then(() => settle(question()));
}

/** @param {() => Partial<Finger>} changes */
export const changeMove = (changes) =>
  change(() => ({ finger: { ...fingerInHand(), ...changes() }, replaces: indexInHand() }));

/** @type {(unit: Unit, from: Spot, leeway: number) => Drag} */
export function dragToMove(unit, from, leeway) {
  if (!state.picked.includes(unit.id)) pickUnits([unit.id]);
  else if (state.target !== undefined) pickTarget(undefined);
  const [finger, replaces] = [nextFinger(), indexInHand()];
  return dragPicked(from, (by) => ({
    finger: { ...finger, held: unit.id, to: shifted(unit.at, by), leeway },
    replaces,
  }));
}

/** The ghost that has been dropped. It stays until the board shows the draft, so that nothing jumps back meanwhile. */
let isDropped = false;
listeners.push(() => {
  if (!isDropped || state.settling || state.checking) return;
  isDropped = false;
  movingLayer.replaceChildren();
});

/** @type {(from: Spot, questionFor: (by: Spot) => Question) => Drag} */
export function dragPicked(from, questionFor) {
  const ghost = new Ghost(unitsWith(state.picked));
  let question = questionFor([0, 0]);
  /** @type {{question: Question, answer: Promise<Dragged>} | undefined} */
  let asked;
  /** @type {Dragged | undefined} */
  let shown;
  let isHeld = true;
  isDropped = false;
  holdBoardSize(true);

  function latestAnswer() {
    if (asked?.question !== question) asked = { question, answer: askAbout(question) };
    return asked.answer;
  }

  const keepAsking = oneAtATime(async () => {
    if (!isHeld) return;
    const dragged = await latestAnswer();
    if (!isHeld) return;
    shown = dragged;
    ghost.show(dragged);
    showReadout(dragged.figure, dragged.what, dragged.why);
    await pause(MILLISECONDS_BETWEEN_QUESTIONS);
  });

  function letGo() {
    isHeld = false;
    holdBoardSize(false);
    ghost.letGo();
    showReadout();
  }

  return {
    move(spot) {
      /** @type {Spot} */
      const by = [spot[0] - from[0], spot[1] - from[1]];
      question = questionFor(by);
      ghost.follow(by);
      keepAsking();
    },
    drop() {
      letGo();
      // If the connection is lost just now, what the player last saw is kept.
      const answer = latestAnswer().catch((error) => shown ?? Promise.reject(error));
      answer.then((dragged) => ghost.show(dragged), unlessFailed);
      settle(question, answer);
      isDropped = true;
    },
    cancel() {
      letGo();
      ghost.remove();
    },
  };
}
