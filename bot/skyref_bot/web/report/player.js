// The board at full size: it zooms, and steps through the game a move at a time.
/** @import { Frames } from "./frames.js" */
/** @import { Spot } from "../board/types.js" */
import { Board } from "../board/board.js";
import { byId } from "./frames.js";

const MILLISECONDS_A_MOVE = 1600;
const ZOOM_STEP = 1.5;

export class Player {
  #dialog = /** @type {HTMLDialogElement} */ (byId("player"));
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #board = new Board(byId("player-board"), { tap: (spot) => this.#identify(spot) });
  #frames;
  #place = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  /** Whether the view goes to where things happen. It stops once the reader aims it. */
  #follows = true;

  /** @param {Frames} frames */
  constructor(frames) {
    this.#frames = frames;
    this.#slider.max = String(frames.all.length - 1);
    this.#slider.addEventListener("input", () => this.#jump(this.#slider.valueAsNumber));
    this.#dialog.addEventListener("close", () => this.#pause());
    for (const gesture of ["pointerdown", "wheel", "keydown"]) {
      this.#board.element.addEventListener(gesture, () => (this.#follows = false));
    }
    const buttons = {
      back: () => this.#jump(this.#place - 1),
      next: () => this.#jump(this.#place + 1),
      play: () => (this.#timer ? this.#pause() : this.#play(Infinity)),
      "zoom-in": () => this.#aim(() => this.#board.camera.zoom(ZOOM_STEP)),
      "zoom-out": () => this.#aim(() => this.#board.camera.zoom(1 / ZOOM_STEP)),
      whole: () => this.#aim(() => this.#board.fit()),
      close: () => this.#dialog.close(),
    };
    for (const [id, press] of Object.entries(buttons)) byId(id).addEventListener("click", press);
  }

  /** @param {number} entry The table is shown as this left it. @param {number} [until] An entry to play on to. */
  open(entry, until) {
    this.#dialog.showModal();
    this.#follows = true;
    const soFar = this.#frames.all.filter((frame) => frame.entry <= entry);
    this.#show(Math.max(0, soFar.length - 1));
    if (until) this.#play(until);
  }

  /** @param {number} until */
  #play(until) {
    const step = () => {
      const next = this.#frames.all.at(this.#place + 1);
      if (next && next.entry <= until) this.#show(this.#place + 1);
      else this.#pause();
    };
    byId("play").textContent = "Pause";
    this.#timer = setInterval(step, MILLISECONDS_A_MOVE);
    step();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    byId("play").textContent = "Play";
  }

  /** @param {number} place */
  #jump(place) {
    this.#pause();
    if (place >= 0 && place < this.#frames.all.length) this.#show(place);
  }

  /** @param {() => void} change */
  #aim(change) {
    this.#follows = false;
    change();
  }

  /** @param {number} place */
  #show(place) {
    const frame = this.#frames.all[place];
    this.#board.show(this.#frames.scene(frame), { animate: place >= this.#place });
    if (this.#follows) this.#board.fit(frame.action);
    this.#place = this.#slider.valueAsNumber = place;

    const entry = document.getElementById(`entry-${frame.entry}`);
    const caption = document.createElement("div");
    caption.className = entry?.className ?? "";
    caption.append(...(entry?.querySelector(".first")?.cloneNode(true).childNodes ?? [`Entry ${frame.entry}`]));
    byId("caption").replaceChildren(caption);
    byId("player-turn").textContent = entry?.closest("#deployment") ? "Deployment" : `Turn ${frame.turn}`;
  }

  /** @param {Spot} spot */
  #identify(spot) {
    const [unit, players] = [this.#board.unitAt(spot), this.#board.scene?.players];
    if (!unit || !players) return;
    this.#pause();
    const wounds = unit.wounds_taken ? [`${unit.wounds_taken} of ${unit.wounds ?? 1} wounds taken`] : [];
    const altitude = unit.altitude ? [`altitude ${unit.altitude}`] : [];
    const about = [
      `${players[unit.seat]}'s ${unit.name} (${unit.code})`,
      ...wounds,
      ...altitude,
      ...(unit.marks ?? []),
    ];
    byId("caption").textContent = `${about.join(", ")}.`;
  }
}
