// The boards that replay.py wrote into the page.
/** @import { Playback, Scene } from "../board/types.js" */

/** @typedef {Record<string, number | number[]>} Packed Each value is a place in the list of parts, or a list of places. */

/**
 * @typedef {object} Frame An order, or a single entry, that changed the table.
 * @property {number} first
 * @property {number} last
 * @property {number} turn
 * @property {Packed} scene
 * @property {Packed} [playback]
 */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class Frames {
  #parts;
  #stills;

  /** @param {string} json */
  constructor(json) {
    /** @type {{parts: unknown[], stills: Record<number, Packed>, frames: Frame[]}} */
    const { parts, stills, frames } = JSON.parse(json);
    this.#parts = parts;
    this.#stills = stills;
    this.all = frames;
  }

  /** The table at the end of a turn, with its moves and losses. Deployment is turn 0. @type {(turn: number) => Scene} */
  still = (turn) => this.#unpacked(this.#stills[turn]);

  /** @type {(frame: Frame) => Scene} */
  scene = (frame) => this.#unpacked(frame.scene);

  /** @type {(frame: Frame) => Playback | null} */
  playback = (frame) => (frame.playback ? this.#unpacked(frame.playback) : null);

  /** The place of the frame that shows the table as an entry left it, or -1. @param {number} entry */
  placeOf(entry) {
    return this.all.filter((frame) => frame.first <= entry).length - 1;
  }

  /** @param {Packed} packed @returns {any} */
  #unpacked(packed) {
    /** @type {(place: number | number[]) => unknown} */
    const part = (place) => (Array.isArray(place) ? place.map(part) : this.#parts[place]);
    return Object.fromEntries(Object.entries(packed).map(([key, place]) => [key, part(place)]));
  }
}
