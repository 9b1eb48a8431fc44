// The boards that replay.py wrote into the page: one frame for each entry that changed the table.
/** @import { Area, Scene, Spot } from "../board/types.js" */

/**
 * @typedef {object} Frame Its table and units are places in the list of parts.
 * @property {number} entry
 * @property {number} turn
 * @property {boolean} stands
 * @property {number} table
 * @property {number[]} units
 * @property {number[]} fallen
 * @property {number[]} up
 * @property {Scene["moves"]} moves
 * @property {Scene["attacks"]} attacks
 * @property {Area} action
 */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export class Frames {
  /** @param {string} json */
  constructor(json) {
    /** @type {{parts: any[], frames: Frame[]}} */
    const { parts, frames } = JSON.parse(json);
    this.parts = parts;
    this.all = frames;
  }

  /** @param {Frame} frame @returns {Scene} */
  scene({ table, units, fallen, up, moves, attacks, action }) {
    /** @param {number[]} places */
    const parts = (places) => places.map((place) => this.parts[place]);
    return { ...this.parts[table], units: parts(units), fallen: parts(fallen), up: parts(up), moves, attacks, action };
  }

  /** The table after a run of entries, with every move and loss in it. @param {number} first @param {number} last */
  over(first, last) {
    const soFar = this.all.filter((frame) => frame.entry <= last);
    const end = soFar.at(-1);
    if (!end) return undefined;
    const scene = this.scene(end);
    const steps = soFar.filter((frame) => frame.entry >= first && frame.stands).map((frame) => this.scene(frame));
    /** @type {Map<number, Spot[]>} */
    const paths = new Map();
    for (const { unit, path } of steps.flatMap((step) => step.moves)) {
      paths.set(unit, [...(paths.get(unit) ?? path.slice(0, 1)), ...path.slice(1)]);
    }
    const fallen = new Map(steps.flatMap((step) => step.fallen).map((unit) => [unit.id, unit]));
    for (const unit of scene.units) fallen.delete(unit.id);
    const moves = [...paths].map(([unit, path]) => ({ unit, path }));
    return { ...scene, fallen: [...fallen.values()], moves, attacks: [] };
  }

  /** The table as set up, with any unit that was first put down once turn 1 had begun. @param {number} last */
  deployment(last) {
    const setUp = this.all.filter((frame) => frame.entry <= last).slice(-1);
    const later = this.all.filter((frame) => frame.entry > last && frame.turn === 1 && frame.stands);
    const scenes = [...setUp, ...later].map((frame) => this.scene(frame));
    if (!scenes.length) return undefined;
    // Of two with one id, a Map keeps the later, so the earliest is put last.
    const units = new Map(
      scenes
        .flatMap((scene) => scene.units)
        .reverse()
        .map((unit) => [unit.id, unit]),
    );
    return { ...scenes[0], units: [...units.values()].reverse(), moves: [], attacks: [], fallen: [] };
  }
}
