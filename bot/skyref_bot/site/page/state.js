// All that the page knows. The game itself is the server's: only the unsent draft belongs to the page.
/** @import { Spot } from "../board/types.js" */
/** @import { Drawer, Gait, Moment, Pick, Preview, Reach, Result, Seat, Step, View } from "./types.js" */

/** @typedef {"play" | "arrange" | "ruler" | "replay"} Tool */

export const state = {
  /** @type {View | undefined} */
  view: undefined,
  /** @type {Seat | undefined} The view's own. A watcher has none. */
  seat: undefined,
  /** @type {Tool} */
  tool: "play",

  /** @type {Step[]} */
  steps: [],
  /** Whether an order is to be left as a plan. */
  planning: false,
  /** @type {Preview | undefined} */
  preview: undefined,
  /** Whether the preview is still that of an earlier draft or position. */
  checking: false,
  /** Whether the server has yet to say what the last drag came to. */
  settling: false,
  /** Whether something has been sent whose fate is not yet known. Until it is, nothing may be changed or sent. */
  sending: false,
  /** @type {Result | undefined} What came of the last thing sent. */
  result: undefined,
  /** @type {Result | undefined} Why the draft, as it stands, was not carried out. */
  refusal: undefined,

  /** @type {number[]} */
  picked: [],
  /** @type {number | undefined} */
  target: undefined,
  /** For an attack on the target. */
  modifier: 0,
  /** Whether the offers are still those for another modifier. */
  repricing: false,
  /** @type {Pick | undefined} */
  pick: undefined,
  /** @type {Reach | undefined} */
  reach: undefined,
  /** @type {Gait | undefined} For the next drag, if the player has chosen one. */
  gait: undefined,
  /** Whether the next drag goes on from the end of the last, in the same move. */
  bending: false,

  /** The name of the terrain that is picked. */
  terrain: "",
  /** @type {{kind: string, round: boolean} | undefined} What the next drag adds. */
  brush: undefined,
  /** @type {[Spot, Spot] | undefined} */
  ruler: undefined,
  /** @type {number[]} The entries that the replay stops at. */
  moments: [],
  /** @type {Moment | undefined} */
  moment: undefined,

  /** @type {Drawer | undefined} */
  drawer: undefined,
  /** Whether the end screen is put aside, to look at the table. */
  lookingBack: false,
  notice: "",
  offline: false,
  /** Why the link no longer works. */
  shutOut: "",
};

/** @type {(() => void)[]} */
export const listeners = [];

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/** The scene on the board: a moment of the replay, the table as the draft would leave it, or the table as it is. */
export function currentScene() {
  if (state.tool === "replay" && state.moment) return state.moment.scene;
  return state.preview?.scene ?? state.view?.scene ?? null;
}

/** What the server needs to know of a draft. @param {Step[]} steps */
export const draftOf = (steps) => ({ steps, planning: state.planning });

/** @param {number[]} ids */
export const unitsWith = (ids) => currentScene()?.units.filter((unit) => ids.includes(unit.id)) ?? [];

/** @param {number | undefined} id */
export const unitWith = (id) => currentScene()?.units.find((unit) => unit.id === id);

/** @param {number[]} ids */
export function mayCommand(ids) {
  const own = state.seat?.may_act ? state.seat.warbands.flatMap((band) => band.units) : [];
  return ids.length > 0 && ids.every((id) => own.includes(id));
}

/** @type {(a: number[], b: number[]) => boolean} */
export const sameUnits = (a, b) => a.length === b.length && a.every((id) => b.includes(id));
