// What the server sends and takes. The Python that makes each is named beside it.
/** @import { Scene, Spot, Unit } from "../board/types.js" */

/** @typedef {{ok: boolean, answer: string, steps: string[], notes: string[], sources: string[]}} Words words.py */

/** @typedef {{n: number, seat: number | null, text: string, undone: boolean}} LogLine */

/**
 * @typedef {object} View views.py
 * @property {number} entries
 * @property {number} at The entry that holds the position.
 * @property {string} title
 * @property {string} status
 * @property {string[]} players
 * @property {number | null} waiting_on
 * @property {Record<string, string[]>} scores
 * @property {LogLine[]} log
 * @property {Scene | null} scene
 */

/** @typedef {{scene: Scene | null, turn: number, line: LogLine}} Moment views.py */

/**
 * @typedef {object} Finger steps.py
 * @property {number[]} units
 * @property {Spot} [to] Where the held unit is taken, or in set-up, their middle.
 * @property {number} [held]
 * @property {number} [leeway] How far that may be from what is meant.
 * @property {Spot[]} [via]
 * @property {boolean} [run]
 * @property {boolean} [on_foot]
 * @property {number} [altitude]
 * @property {number} [facing]
 */
/** @typedef {{kind: "dragged", finger: Finger, way: Spot[]}} DraggedStep It also holds what the drag came to, signed. */
/** @typedef {{kind: "place", units: number[], at: Spot, facing?: number}} PlaceStep */
/** @typedef {{kind: "terrain", name: string, terrain: string, points: Spot[], radius?: number, height?: number}} TerrainStep */
/** @typedef {{kind: "words", text: string} | {kind: "clear", name: string} | {kind: "tap", key: string, units: number[]}} OtherStep */
/** @typedef {{kind: "offered", task: string, signature: string} | {kind: "done"}} TaskStep */
/** @typedef {DraggedStep | TaskStep | PlaceStep | TerrainStep | OtherStep} Step */

/** @typedef {{label: string, detail: string, why?: Words, step: Step, hands_over?: boolean}} Offer */

/**
 * @typedef {object} Seat seats.py
 * @property {boolean} may_act
 * @property {boolean} setting_up
 * @property {boolean} own_dice
 * @property {string} summary The side's lines in /status.
 * @property {{name: string, units: number[], to_act: boolean}[]} warbands
 * @property {Offer[]} offers
 * @property {boolean} may_plan
 * @property {Plan[]} plans
 * @property {string} standing_answers
 * @property {{seat: number, own: boolean, points: Spot[]}[]} zones Where each side deploys.
 */

/**
 * @typedef {object} Plan plans.py
 * @property {string} text
 * @property {string} when
 * @property {string} stopped Why, if it has.
 * @property {Offer[]} offers
 * @property {Unit[]} ghosts Those that it would move, where they would end.
 * @property {Scene["trails"]} trails
 */

/**
 * @typedef {object} Preview planning.py
 * @property {boolean} [already] The draft has been carried out, and nothing else is given.
 * @property {number} at
 * @property {string[]} lines
 * @property {string[]} notes
 * @property {Words | null} refusal
 * @property {number} actions
 * @property {boolean} hands_over
 * @property {Scene | null} [scene]
 */

/**
 * @typedef {object} Dragged dragging.py
 * @property {Step} [step] There is none if nothing near the finger is legal, or if it is back where it began.
 * @property {{id: number, at: Spot, facing: number}[]} [ends]
 * @property {Spot[][]} [ways]
 * @property {number[]} [targets]
 * @property {string} [figure] How far, and for how many actions.
 * @property {string} [what]
 * @property {string} [why] The reason that it is not just what the finger asks for.
 */

/** @typedef {{name: string, run: boolean, on_foot: boolean, reach: number, actions: number, ceiling: number}} Gait */

/**
 * @typedef {object} Pick picking.py
 * @property {string} about
 * @property {Offer[]} offers
 * @property {Spot[][][]} [reach] The outlines of the ground that they could cover, for each number of actions.
 * @property {Spot[][]} [headings]
 * @property {Gait[]} [gaits]
 * @property {number[]} [group] The most units that could act along with them.
 * @property {Words} [look]
 * @property {number} [shooter]
 * @property {Spot[]} [corridor]
 * @property {(string | number)[]} [blockers] Terrain by name, and units by id.
 */

export {};
