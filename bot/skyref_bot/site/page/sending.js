// All that changes the game goes through here, one thing at a time. Whatever gets no answer is sent again unchanged
// until it has one, even after a reload. The server acts on an id only once, so that settles what became of it.
/** @import { Result, Step } from "./types.js" */
import { checkDraft, clearDraft, draftId } from "./draft.js";
import { refresh } from "./following.js";
import { askAboutPick } from "./picking.js";
import { ask, Failed, newId, pause, recalled, remember } from "./server.js";
import { draftOf, state, update } from "./state.js";

/** @typedef {{path: string, body: object, isTheDraft?: boolean}} Sent */

const RETRY_MILLISECONDS = 1500;
const TOO_MANY_REQUESTS = 429;
const MOVED_ON = "The game has moved on since you confirmed. The log shows what arrived.";

/** @param {string} rolled The faces of real dice, in a game that uses them. */
export function confirm(rolled) {
  const body = { ...draftOf(state.steps), id: draftId(), at: state.preview?.at, rolled };
  return send({ path: "confirm", body, isTheDraft: true });
}

/** An answer to a question goes at once, and leaves the draft as it is. @type {(step: Step, rolled: string) => Promise<void>} */
export async function answer(step, rolled) {
  const result = await send({ path: "confirm", body: { steps: [step], id: newId(), at: state.view?.at, rolled } });
  if (result && !result.ok) update({ notice: result.answer });
}

/** @param {object} command */
export const give = (command) => send({ path: "command", body: { ...command, id: newId(), at: state.view?.at } });

export function settleLastVisit() {
  /** @type {Sent | null} */
  const sent = recalled("sent");
  if (sent) send(sent, true);
}

/** @type {(sent: Sent, isAgain?: boolean) => Promise<Result | undefined>} */
async function send(sent, isAgain = false) {
  if (state.sending) return undefined;
  remember("sent", sent);
  update({ sending: true, notice: "", refusal: undefined });
  /** @type {Result | undefined} */
  let result;
  while (!result) {
    try {
      result = await ask(sent.path, sent.body);
    } catch (error) {
      if (!(error instanceof Failed)) throw error;
      if (error.status && !(isAgain && error.status === TOO_MANY_REQUESTS)) break;
      isAgain = true;
      await pause(RETRY_MILLISECONDS);
    }
  }
  // Nothing is offered again until the view that follows from this has come.
  if (result) await refresh();
  remember("sent", undefined);
  update({ sending: false });
  if (result) settle(sent, result, isAgain);
  checkDraft();
  askAboutPick();
  return result;
}

/** @type {(sent: Sent, result: Result, isAgain: boolean) => void} */
function settle({ isTheDraft }, result, isAgain) {
  // The server forgets an id in time, so an old order that finds the table changed may well be what changed it.
  const mayBeDone = result.stale && isAgain;
  if (isTheDraft && (result.ok || mayBeDone)) clearDraft();
  if (mayBeDone) update({ notice: MOVED_ON });
  else if (result.ok) update({ result: isTheDraft || isAgain || !result.private ? result : undefined, notice: "" });
  else if (isTheDraft) update(result.stale ? { notice: result.answer, checking: true } : { refusal: result });
  else if (isAgain) update({ notice: result.answer });
}
