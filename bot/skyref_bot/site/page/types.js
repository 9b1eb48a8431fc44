// What the server sends and takes. The Python that makes each is named beside it.
/** @import { Playback, Scene, Spot, Unit } from "../board/types.js" */

/** @typedef {Record<string, string | boolean>} Values */

/**
 * @typedef {object} Words words.py
 * @property {boolean} ok
 * @property {string} answer
 * @property {string[]} steps
 * @property {string[]} notes
 * @property {string[]} sources
 * @property {{name: string, values: Values}[]} advised The forms that it points to.
 */

/**
 * @typedef {object} Outcome api.py
 * @property {boolean} stale
 * @property {boolean} private
 * @property {number} entry Once the game has a later one, its words are out of date.
 * @property {Form[]} buttons
 * @property {{name: string, base64: string}[]} files
 * @property {string} ticket For the new game, after Play again.
 */
/** @typedef {Words & Outcome} Result */

/**
 * @typedef {object} Field forms.py
 * @property {string} name
 * @property {string} about
 * @property {"text" | "lines" | "flag" | "choice"} kind
 * @property {boolean} [needed]
 * @property {string[]} [choices]
 * @property {boolean} [suggests]
 * @property {boolean} [takes_units]
 */

/**
 * @typedef {object} Form forms.py. A command by its name, or a button of a reply.
 * @property {string} [name]
 * @property {object} [press]
 * @property {string} [order] The one that it would confirm, in words.
 * @property {string} label
 * @property {string} [group]
 * @property {string} about
 * @property {Field[]} fields
 * @property {boolean} only_looks
 */

/**
 * @typedef {object} Drawer What covers the panel.
 * @property {"menu" | "log" | "form" | "words"} kind
 * @property {string} title
 * @property {Form} [form]
 * @property {Values} [values] What the form starts with.
 * @property {{option: string, found: {label: string, value: string}[]}} [suggested]
 * @property {Words | Result} [words]
 */

/** @typedef {{n: number, seat: number | null, text: string, undone: boolean}} LogLine */

/**
 * @typedef {object} View views.py
 * @property {number} entries
 * @property {number} at The entry that holds the position.
 * @property {string} title
 * @property {string} turn
 * @property {string[]} players
 * @property {Record<string, string[]>} scores
 * @property {{text: string, mine: boolean}} prompt
 * @property {number | null} needed The seat that the game most needs to hear from.
 * @property {{text: string, source: string, order: string} | null} coach
 * @property {string | null} home Where the start page is, on a table that has one.
 * @property {string} latest The last thing that happened.
 * @property {LogLine[]} log
 * @property {Scene | null} scene
 * @property {Playback | null} playback What has happened since this page last looked.
 * @property {{heading: string, lines: string[], winner: number | null} | null} ending
 * @property {Seat | null} seat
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
/** @typedef {{kind: "words", text: string} | {kind: "clear", name: string} | TapStep} OtherStep */
/** @typedef {{kind: "tap", key: string, units: number[], arranges: boolean}} TapStep */
/** @typedef {{kind: "offered", task: string, signature: string} | {kind: "done"}} TaskStep */
/** @typedef {DraggedStep | TaskStep | PlaceStep | TerrainStep | OtherStep} Step */

/**
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} detail
 * @property {Step} [step] One with none is not allowed, and `why` gives the reason.
 * @property {Words} [why]
 * @property {boolean} [hands_over]
 * @property {boolean} [takes_dice]
 * @property {boolean} [attacks]
 */

/**
 * @typedef {object} Seat seats.py
 * @property {boolean} may_act
 * @property {boolean} setting_up
 * @property {boolean} own_dice
 * @property {string} to_spend The command points that are left, in a game that has them.
 * @property {string} summary The side's lines in /status.
 * @property {{name: string, units: number[], to_act: boolean}[]} warbands
 * @property {Offer[]} offers
 * @property {{text: string, answers: Offer[]}[]} questions
 * @property {Form[]} forms
 * @property {boolean} is_practice
 * @property {boolean} may_plan
 * @property {boolean} must_plan It is another's move, so an order can only be a plan.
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
 * @property {string} cost In actions, or in command points.
 * @property {boolean} hands_over
 * @property {Scene | null} [scene]
 */

/**
 * @typedef {object} Reach dragging.py
 * @property {Spot[][][]} areas The outlines of the ground that they could cover, for each number of actions.
 * @property {Spot[][]} headings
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
 * @property {Gait[]} [gaits]
 * @property {number[]} [group] The most units that could act along with them.
 * @property {boolean} [is_spent] They can do no more in this turn.
 * @property {Words} [look]
 * @property {number} [shooter]
 * @property {Spot[]} [corridor]
 * @property {(string | number)[]} [blockers] Terrain by name, and units by id.
 */

export {};
