// What drawing.py sends. Lengths are in the table's own units, from its bottom left corner.

/** @typedef {[number, number]} Spot */

/** @typedef {[left: number, bottom: number, across: number, up: number]} Area */

/**
 * @typedef {object} Terrain
 * @property {string} name
 * @property {string} kind
 * @property {number} height
 * @property {boolean} [followsGround] Woods that were given no height, and rise with the hill under them.
 * @property {Spot[]} points Its corners, or the centre of a circle.
 * @property {number} [radius]
 */

/**
 * @typedef {object} Token A unit, on the table or not. Whatever is false or zero is left out.
 * @property {number} id
 * @property {string} code
 * @property {string} name
 * @property {number} seat
 * @property {string} band
 * @property {number} [wounds] What it started with.
 * @property {number} [wounds_taken]
 * @property {number} [new_wounds]
 * @property {number} [altitude]
 * @property {number} [elevation]
 * @property {string[]} [marks]
 * @property {string} [troop]
 * @property {boolean} [acted]
 * @property {boolean} [leads]
 * @property {boolean} [flies]
 * @property {boolean} [aloft]
 * @property {boolean} [shows_facing]
 * @property {boolean} [up]
 */

/**
 * @typedef {object} Base A circle, or with a depth, a rectangle.
 * @property {Spot} at
 * @property {number} facing Degrees clockwise from north.
 * @property {number} width
 * @property {number} [depth]
 */

/** @typedef {[kind: string, ...fields: unknown[]]} Shape One of pictures/shapes.py. */

/** @typedef {Token & Base & {shapes: Shape[], shadow: Shape[], plate: Shape[]}} Unit Each is drawn about its centre. */

/**
 * @typedef {object} Label
 * @property {Spot} pin With y running downwards, as in a shape.
 * @property {number} scale It shows from this many pixels to one of the table's units.
 * @property {number | null} seat
 * @property {number[]} units Those that it names.
 * @property {[left: number, top: number, right: number, bottom: number]} box In pixels from the pin, as are its shapes.
 * @property {Shape[]} shapes
 * @property {Shape[]} stem
 */

/**
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} depth
 * @property {string} measure
 * @property {string[]} players
 * @property {Terrain[]} terrain
 * @property {Unit[]} units
 * @property {Unit[]} fallen Those lost in the time that the scene covers.
 * @property {Unit[]} went_up Those that went Up in that time, each where it stood.
 * @property {Token[]} up
 * @property {{unit: number, path: Spot[]}[]} moves
 * @property {[attacker: number, target: number][]} attacks
 * @property {Area} action The part of the table where things happened.
 * @property {Record<string, {fill?: string, line?: string}>} symbols
 * @property {Shape[]} ground
 * @property {{kind: string, seat: number | null, shapes: Shape[], on_top?: boolean}[]} trails
 * @property {Label[]} labels
 * @property {number} furthest The least scale at which labels keep their size.
 */

/**
 * @typedef {object} Beat What one warband does in one go. Units are named by id.
 * @property {string} title
 * @property {number | null} seat
 * @property {number[]} arriving
 * @property {{unit: number, path: Spot[]}[]} moves
 * @property {{attacker: number, target: number, hit: boolean}[]} attacks
 * @property {{name: string, dice: {score: number, needs: string, passed: boolean}[]}[]} rolls
 * @property {{unit: number, text: string, harm: boolean}[]} notes
 * @property {number[]} leaving Those that fall or go Up.
 */

/**
 * @typedef {object} Playback What playback.py sends.
 * @property {Unit[]} cast All that take part, as they were at the start.
 * @property {Beat[]} beats
 */

export {};
