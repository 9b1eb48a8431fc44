// The unsent order. It is kept in the browser, so that neither a reload nor a lost connection loses it.
/** @import { Preview, Step } from "./types.js" */
import { ask, newId, oneAtATime, recalled, remember } from "./server.js";
import { draftOf, state, update } from "./state.js";

/** @type {Step[][]} */
let earlier = [];
let id = newId();

/** Stays the same until the draft changes, so that the server carries out a Confirm once however often it is sent. */
export const draftId = () => id;

/** @type {(() => void)[]} Each is called when the steps have changed. */
export const draftListeners = [];

export function restoreDraft() {
  const kept = recalled("draft");
  if (!kept) return;
  id = kept.id;
  update({ steps: kept.steps, checking: true });
}

/** @param {Step} step */
export const changesTheTable = (step) =>
  step.kind === "tap" ? step.arranges : ["place", "terrain", "clear"].includes(step.kind);

/** @param {Step[]} steps */
export function setSteps(steps) {
  if (state.sending) return;
  const kinds = new Set(
    steps.map((step) => (step.kind === "tap" && !step.arranges ? step.key : changesTheTable(step))),
  );
  if (kinds.size > 1) {
    update({ notice: "Confirm or undo what you have begun, first." });
    return;
  }
  earlier.push(state.steps);
  keep(steps);
  update({ result: undefined, notice: "" });
}

/** A tap stands alone, so the next thing that is chosen replaces it. @param {Step} step */
export const addStep = (step) => setSteps([...state.steps.filter(({ kind }) => kind !== "tap"), step]);

export function undo() {
  if (state.sending) return;
  keep(earlier.pop() ?? state.steps.slice(0, -1));
  update({ notice: "" });
}

export function clearDraft() {
  earlier = [];
  update({ picked: [], target: undefined, pick: undefined, terrain: "" });
  keep([]);
}

export const checkDraft = oneAtATime(async (isLatest) => {
  if (!state.steps.length || state.sending) return;
  const checked = id;
  /** @type {Preview} */
  const preview = await ask("preview", { ...draftOf(state.steps), id });
  if (!isLatest() || checked !== id || state.sending) return;
  // Another tab has confirmed the same draft.
  if (preview.already) clearDraft();
  else update({ preview, checking: false });
});

/** @param {Step[]} steps */
function keep(steps) {
  id = newId();
  remember("draft", steps.length ? { id, steps } : undefined);
  const preview = steps.length ? state.preview : undefined;
  update({ steps, bending: false, checking: steps.length > 0, preview, refusal: undefined });
  checkDraft();
  for (const listener of draftListeners) listener();
}
