// The board at full size. It zooms, and steps through the game an order at a time.
/** @import { Frame, Frames } from "./frames.js" */
/** @import { Area, Scene, Spot } from "../board/types.js" */
import { Board } from "../board/board.js";
import { byId } from "./frames.js";
import { Modal } from "./modal.js";

const MILLISECONDS_TO_READ = 1100;
const MARGIN = 6;
const ZOOM_STEP = 1.5;

export class Player {
  #modal = new Modal(byId("player"), () => this.#pause());
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #board = new Board(byId("player-board"), { tap: (spot) => this.#identify(spot) });
  #frames;
  #place = 0;
  /** @type {symbol | undefined} Stands for the run of frames that is playing. */
  #run;
  /** Whether the view goes to where things happen. It stops once the reader aims it. */
  #follows = true;

  /** @param {Frames} frames */
  constructor(frames) {
    this.#frames = frames;
    this.#slider.max = String(frames.all.length - 1);
    this.#slider.addEventListener("input", () => this.#jump(this.#slider.valueAsNumber));
    for (const gesture of ["pointerdown", "wheel", "keydown"]) {
      this.#board.element.addEventListener(gesture, () => (this.#follows = false));
    }
    const buttons = {
      previous: () => this.#jump(this.#place - 1),
      next: () => this.#jump(this.#place + 1, { animate: true }),
      play: () => (this.#run ? this.#pause() : this.#play(this.#place + 1, frames.all.length - 1)),
      "zoom-in": () => this.#aim(() => this.#board.camera.zoom(ZOOM_STEP)),
      "zoom-out": () => this.#aim(() => this.#board.camera.zoom(1 / ZOOM_STEP)),
      whole: () => this.#aim(() => this.#board.fit()),
      close: () => this.#modal.close(),
    };
    for (const [id, press] of Object.entries(buttons)) byId(id).addEventListener("click", press);
  }

  /** A turn's board as the page has it, trails and all. @param {HTMLElement} figure */
  showStill(figure) {
    this.#open();
    const section = figure.closest("section");
    const summary = section?.querySelector(".summary")?.cloneNode(true) ?? "";
    const scene = this.#frames.still(Number(figure.dataset.turn));
    this.#draw(scene, this.#frames.placeOf(Number(figure.dataset.last)), titleOf(section), summary);
    this.#board.fit(areaOfUnits(scene));
  }

  /** @param {number} first @param {number} last */
  playEntries(first, last) {
    this.#open();
    const from = this.#frames.all.findIndex((frame) => frame.last >= first);
    void this.#play(from, this.#frames.placeOf(last));
  }

  #open() {
    this.#modal.open();
    this.#follows = true;
  }

  /** From the end of the game, it starts again. @param {number} from @param {number} to */
  async #play(from, to) {
    const run = (this.#run = Symbol());
    byId("play").textContent = "Pause";
    for (let place = from % this.#frames.all.length; place <= to; place++) {
      await this.#show(place, { animate: true });
      if (place < to) await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_TO_READ));
      if (this.#run !== run) return;
    }
    this.#pause();
  }

  #pause() {
    this.#run = undefined;
    this.#board.skip();
    byId("play").textContent = "Play";
  }

  /** @param {number} place */
  #jump(place, { animate = false } = {}) {
    this.#pause();
    if (this.#frames.all[place]) void this.#show(place, { animate });
  }

  /** @param {() => void} change */
  #aim(change) {
    this.#follows = false;
    change();
  }

  /** @param {number} place @param {{animate: boolean}} how */
  async #show(place, { animate }) {
    const frame = this.#frames.all[place];
    const scene = this.#frames.scene(frame);
    const section = document.getElementById(`entry-${frame.last}`)?.closest("section");
    this.#draw(scene, place, section ? titleOf(section) : `Turn ${frame.turn}`, captionOf(frame));
    if (this.#follows) this.#board.fit(scene.action);
    if (animate) await this.#board.play(this.#frames.playback(frame));
  }

  /** @param {Scene} scene @param {number} place @param {string} title @param {Node | string} caption */
  #draw(scene, place, title, caption) {
    this.#board.show(scene);
    this.#place = this.#slider.valueAsNumber = place;
    byId("previous").toggleAttribute("disabled", place <= 0);
    byId("next").toggleAttribute("disabled", place >= this.#frames.all.length - 1);
    byId("player-turn").textContent = title;
    byId("caption").replaceChildren(caption);
    byId("caption").scrollTop = 0;
  }

  /** @param {Spot} spot */
  #identify(spot) {
    const [unit, scene] = [this.#board.unitAt(spot, { fallen: true }), this.#board.scene];
    if (!unit || !scene) return;
    this.#pause();
    const whose = `${scene.players[unit.seat]}'s ${unit.name} (${unit.code})`;
    const wounds = unit.wounds_taken ? [`${unit.wounds_taken} of ${unit.wounds ?? 1} wounds taken`] : [];
    const altitude = unit.altitude ? [`altitude ${unit.altitude}`] : [];
    const up = scene.went_up.includes(unit) ? ["gone Up"] : [];
    const state = scene.fallen.includes(unit) ? ["lost"] : [...up, ...wounds, ...altitude, ...(unit.marks ?? [])];
    byId("caption").textContent = `${[whose, ...state].join(", ")}.`;
  }
}

/** With the fallen and the trails. @param {Scene} scene @returns {Area | undefined} */
function areaOfUnits({ units, fallen, went_up, moves }) {
  const spots = [...[...units, ...fallen, ...went_up].map(({ at }) => at), ...moves.flatMap(({ path }) => path)];
  if (!spots.length) return undefined;
  const [left, bottom] = [0, 1].map((axis) => Math.min(...spots.map((spot) => spot[axis])) - MARGIN);
  const [right, top] = [0, 1].map((axis) => Math.max(...spots.map((spot) => spot[axis])) + MARGIN);
  return [left, bottom, right - left, top - bottom];
}

/** @param {Element | null} section */
const titleOf = (section) => section?.querySelector("h2 a")?.textContent ?? "";

/** An order's heading, or else an entry's first line, as the page has it. @param {Frame} frame */
function captionOf({ first }) {
  const entry = document.getElementById(`entry-${first}`);
  const told = entry?.closest(".order") ?? entry;
  const caption = document.createElement("div");
  caption.className = told?.className ?? "";
  caption.append(...(told?.firstElementChild?.cloneNode(true).childNodes ?? [`Entry ${first}`]));
  return caption;
}
