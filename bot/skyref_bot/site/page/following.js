// Keeps the view up to date. Each request waits at the server until there is news, which any proxy can carry.
/** @import { View } from "./types.js" */
import { changesTheTable, checkDraft, clearDraft } from "./draft.js";
import { askAboutPick } from "./picking.js";
import { ask, changeSeat, mySeat, pause, recalled, remember, unlessFailed } from "./server.js";
import { state, update } from "./state.js";

const RETRY_MILLISECONDS = [1000, 2000, 4000, 8000];
/** @type {number | null} The last entry that has been shown on this seat's board. */
let seen = recalled("seen");

export async function follow() {
  let failures = 0;
  while (!state.shutOut) {
    try {
      await fetchView(state.offline ? undefined : state.view?.entries);
      if (failures) update({ notice: "" });
      failures = 0;
    } catch (error) {
      unlessFailed(error);
      await pause(RETRY_MILLISECONDS[Math.min(failures++, RETRY_MILLISECONDS.length - 1)]);
    }
  }
}

export const refresh = () => fetchView().catch(unlessFailed);

/** Another request may fail while `follow` is still waiting, which would then notice nothing. */
export async function reconnect() {
  while (!state.shutOut) {
    await pause(RETRY_MILLISECONDS[1]);
    if (state.offline) await refresh();
  }
}

/** The view's playback, the first time that it is asked for. @param {View} view */
export function takePlayback({ entries, playback }) {
  if (seen === entries) return null;
  remember("seen", (seen = entries));
  return playback;
}

/** @type {(after?: number) => Promise<void>} */
async function fetchView(after) {
  const [seenThen, seatThen] = [seen, mySeat];
  const query = Object.entries({ after, seen }).filter(([, entry]) => typeof entry === "number");
  /** @type {View | undefined} */
  const view = await ask(`view?${query.map((pair) => pair.join("=")).join("&")}`);
  if (!view) return;
  // Part of its playback has been shown while it was on its way.
  if (seen !== seenThen && view.entries > (seen ?? 0)) return fetchView();
  if (mySeat !== seatThen) return fetchView();
  if (view.entries < (state.view?.entries ?? 0)) return;
  if (!changeSeat(view.needed)) return arrive(view);
  clearDraft();
  return fetchView();
}

/** @param {View} view */
function arrive(view) {
  const [old, seat] = [state.view, view.seat ?? undefined];
  // The same scene again would cut its own playback short.
  if (old?.entries === view.entries) view = { ...view, scene: old.scene, playback: old.playback };
  const hasMovedOn = old?.at !== view.at;
  if (old && hasMovedOn && state.steps.length && !state.sending) {
    update({ notice: "The table has changed. Check your order before you confirm.", checking: true });
  }
  if (seat?.setting_up !== state.seat?.setting_up) {
    const isArranging = seat?.setting_up && state.steps.every(changesTheTable);
    update({ tool: isArranging ? "arrange" : "play" });
  }
  // An order that is still unsent when the move comes is no longer a plan.
  const planningChanged = seat?.must_plan !== state.seat?.must_plan || seat?.may_plan !== state.seat?.may_plan;
  if (planningChanged) update({ planning: Boolean(seat?.must_plan) });
  if (view.ending && !old?.ending) clearDraft();
  update({ view, seat, offline: false });
  if (state.sending || !(hasMovedOn || planningChanged || state.checking || !state.pick)) return;
  checkDraft();
  askAboutPick();
}
