/** @import { Area, Spot } from "./types.js" */
import { areaAround } from "./svg.js";

const MOST_PIXELS_TO_A_UNIT = 160;

/** @type {(value: number, low: number, high: number) => number} */
const clamped = (value, low, high) => Math.min(high, Math.max(low, value));

/** Which part of the table is in view. A pixel is counted from the top left of the board's element. */
export class Camera {
  /** @type {Spot} */
  centre = [0, 0];
  /** Pixels to one of the table's units. */
  scale = 1;
  /** @type {Spot} In pixels. */
  size = [1, 1];
  /** @type {Spot} */
  table = [1, 1];

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  get viewBox() {
    const [left, top] = this.spotAt([0, 0]);
    return `${left} ${-top} ${this.size[0] / this.scale} ${this.size[1] / this.scale}`;
  }

  /** @type {(pixel: Spot) => Spot} */
  spotAt = ([x, y]) => [
    this.centre[0] + (x - this.size[0] / 2) / this.scale,
    this.centre[1] - (y - this.size[1] / 2) / this.scale,
  ];

  /** @type {(spot: Spot) => Spot} */
  pixelOf = ([x, y]) => [
    this.size[0] / 2 + (x - this.centre[0]) * this.scale,
    this.size[1] / 2 - (y - this.centre[1]) * this.scale,
  ];

  /** @param {Area} area */
  fit([left, bottom, across, up]) {
    this.#zoomTo(this.#scaleFor(across, up));
    this.moveTo([this.#onTable(left + across / 2, 0), this.#onTable(bottom + up / 2, 1)]);
  }

  /** @param {Spot} spot */
  moveTo([x, y]) {
    this.centre = [clamped(x, 0, this.table[0]), clamped(y, 0, this.table[1])];
    this.changed();
  }

  /** @type {(right: number, down: number) => void} */
  pan = (right, down) => this.moveTo([this.centre[0] - right / this.scale, this.centre[1] + down / this.scale]);

  /** Only toward sides that hide more of the table. Gives whether it panned. @type {(right: number, down: number) => boolean} */
  panOverTheTable(right, down) {
    const [[left, top], [farRight, bottom]] = [this.spotAt([0, 0]), this.spotAt(this.size)];
    const across = (right > 0 ? left > 0 : farRight < this.table[0]) ? right : 0;
    const along = (down > 0 ? top < this.table[1] : bottom > 0) ? down : 0;
    if (across || along) this.pan(across, along);
    return Boolean(across || along);
  }

  /**
   * @param {number} factor
   * @param {Spot} [pixel] What is under it stays under it.
   */
  zoom(factor, pixel = [this.size[0] / 2, this.size[1] / 2]) {
    const held = this.spotAt(pixel);
    this.#zoomTo(this.scale * factor);
    const [x, y] = this.pixelOf(held);
    this.pan(pixel[0] - x, pixel[1] - y);
  }

  /** Pan, if that is needed to bring a spot well into view. @param {Spot} spot */
  reveal(spot) {
    const [x, y] = this.pixelOf(spot);
    const [across, down] = this.size;
    this.pan(clamped(x, across * 0.12, across * 0.88) - x, clamped(y, down * 0.12, down * 0.88) - y);
  }

  /** Zoom out as well, if they would not all fit. @param {Spot[]} spots */
  revealAll(spots) {
    const [left, bottom, across, up] = areaAround(spots, 0.5);
    this.#zoomTo(Math.min(this.scale, 0.8 * this.#scaleFor(across, up)));
    this.reveal([left + across, bottom + up]);
    this.reveal([left, bottom]);
  }

  /** @param {Spot} spot */
  shows(spot) {
    return this.pixelOf(spot).every((pixel, axis) => pixel > 0 && pixel < this.size[axis]);
  }

  /** The nearest centre that wastes no room on what lies beyond the table. @type {(centre: number, axis: number) => number} */
  #onTable = (centre, axis) => {
    const half = Math.min(this.size[axis] / this.scale - 1, this.table[axis]) / 2;
    return clamped(centre, half, this.table[axis] - half);
  };

  /** @param {number} scale */
  #zoomTo(scale) {
    this.scale = clamped(scale, this.#scaleFor(...this.table) * 0.8, MOST_PIXELS_TO_A_UNIT);
  }

  /** @type {(across: number, up: number) => number} */
  #scaleFor = (across, up) => 0.95 * Math.min(this.size[0] / across, this.size[1] / up);
}
