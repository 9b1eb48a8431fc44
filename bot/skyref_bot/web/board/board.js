// A scene as SVG, with pan and zoom. Nothing in this folder talks to a server.
//
// The report joins these modules into one script (see scripts.py), so each import takes one line, and no two
// modules may give the same name to different things.
/** @import { Hands } from "./gestures.js" */
/** @import { Area, Playback, Scene, Spot, Unit } from "./types.js" */
import { Camera } from "./camera.js";
import { drawCounter, drawDeparted, drawShadow } from "./counters.js";
import { listenForGestures } from "./gestures.js";
import { Labels } from "./labels.js";
import { defineSymbols, paint, placing } from "./paint.js";
import { Playing } from "./playback.js";
import { distance, svg } from "./svg.js";
import { drawTrails, slide } from "./trails.js";

/** How many pixels a finger may miss a base by. */
const FINGER = 14;
const SLIDE_MILLISECONDS = 600;
/** Pixels to one of the table's units. */
const CODES_SHOW_FROM = 22;

const mayAnimate = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Board {
  /** @type {Scene | undefined} */
  scene;
  camera = new Camera(() => this.#aim());
  /** A sheet of its own above the scene, so that what moves on it does not repaint every model. */
  overlay = svg("svg", { class: "overlay", "aria-hidden": "true" });
  /** Called after the view has been zoomed. */
  zoomed = () => {};

  #ground = svg("g");
  #pieces = svg("g");
  #names = svg("g", { class: "labels" });
  #picture = svg("g", {}, this.#ground, this.#pieces, this.#names);
  #sheet = svg("svg", { "aria-hidden": "true" }, this.#picture);
  /** @type {Map<number, SVGElement[]>} Each unit's counter, and any shadow. */
  #counters = new Map();
  /** @type {Playing | undefined} */
  #playing;
  #groundDrawn = "";
  /** @type {Labels | undefined} */
  #labels;
  #labelledAt = 0;
  #announcedAt = 0;
  /** @type {Area | undefined} What to show once the element has a size. */
  #wanted;

  /**
   * @param {HTMLElement} element The page gives it a size.
   * @param {Hands} [hands] Without them the board cannot be touched, and the page scrolls over it.
   */
  constructor(element, hands) {
    this.element = element;
    element.classList.add("board");
    element.append(this.#sheet, this.overlay);
    new ResizeObserver(() => this.#measure()).observe(element);
    if (hands) {
      element.classList.add("touchable");
      element.tabIndex = 0;
      listenForGestures(element, this.camera, hands);
    }
  }

  /**
   * @param {Scene} scene
   * @param {{animate?: boolean}} [how] Whether those that moved slide along their paths.
   */
  show(scene, { animate = false } = {}) {
    this.skip();
    const newTable = scene.width !== this.scene?.width || scene.depth !== this.scene?.depth;
    const stoodAt = new Map(this.scene?.units.map((unit) => [unit.id, String(unit.at)]));
    this.scene = scene;
    defineSymbols(scene.symbols);
    const ground = JSON.stringify(scene.ground);
    if (ground !== this.#groundDrawn) this.#ground.replaceChildren(...paint(scene.ground));
    this.#groundDrawn = ground;

    this.#counters = new Map(scene.units.map((unit) => [unit.id, [drawCounter(unit), ...drawShadow(unit)]]));
    this.#pieces.replaceChildren(
      ...drawTrails({ trails: scene.trails.filter((trail) => !trail.on_top) }),
      ...[...scene.fallen, ...scene.went_up].map(drawDeparted),
      ...[...this.#counters.values()].flatMap(([, ...shadow]) => shadow),
      ...[...this.#counters.values()].map(([counter]) => counter),
      ...drawTrails({ trails: scene.trails.filter((trail) => trail.on_top) }),
    );
    this.#labels = new Labels(scene);
    this.#names.replaceChildren(...this.#labels.all.map(({ element }) => element));
    for (const { unit, path } of animate && mayAnimate() ? scene.moves : []) {
      if (stoodAt.get(unit) === String(path[path.length - 1])) continue;
      for (const part of this.#counters.get(unit) ?? []) slide(part, path, SLIDE_MILLISECONDS);
    }
    this.camera.table = [scene.width, scene.depth];
    if (newTable) this.fit();
    this.#sizeLabels();
  }

  /**
   * Play how the scene on show came about. It ends early on a tap, a key, `skip` or another scene.
   * @param {Playback | null | undefined} playback
   */
  async play(playback) {
    this.skip();
    if (!playback || !mayAnimate()) return;
    const playing = (this.#playing = new Playing(this, playback));
    this.element.classList.add("playing");
    for (const part of playback.cast.flatMap(({ id }) => this.#counters.get(id) ?? [])) part.classList.add("offstage");
    await playing.run();
    if (this.#playing === playing) this.skip();
  }

  get playing() {
    return Boolean(this.#playing);
  }

  skip() {
    if (!this.#playing) return;
    this.#playing.stop();
    this.#playing = undefined;
    this.element.classList.remove("playing");
    for (const part of [...this.#counters.values()].flat()) part.classList.remove("offstage");
  }

  /** @param {Area} [area] Such as a scene's `action`. The default is the whole table. */
  fit(area = [0, 0, ...this.camera.table]) {
    const [width, depth] = this.camera.table;
    const [left, bottom] = [Math.max(area[0], 0), Math.max(area[1], 0)];
    // No room is spent on what lies beyond the table.
    this.#wanted = [
      left,
      bottom,
      Math.min(area[0] + area[2], width) - left,
      Math.min(area[1] + area[3], depth) - bottom,
    ];
    this.#measure();
  }

  /** The unit under a finger, or the nearest that it only just missed. @param {Spot} spot */
  unitAt(spot, { fallen = false } = {}) {
    /** @param {Unit} unit */
    const missedBy = (unit) => distance(spot, unit.at) - Math.max(unit.width, unit.depth ?? 0) / 2;
    const departed = fallen && this.scene ? [...this.scene.fallen, ...this.scene.went_up] : [];
    const units = [...(this.scene?.units ?? []), ...departed];
    const near = units.filter((unit) => missedBy(unit) * this.camera.scale < FINGER);
    return near.sort((a, b) => distance(spot, a.at) - distance(spot, b.at)).shift();
  }

  /** Those whose label is under a finger. @param {Spot} spot */
  namedAt(spot) {
    return this.playing ? [] : (this.#labels?.namedAt(spot, this.camera.scale) ?? []);
  }

  #measure() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    const [across, down] = this.camera.size;
    this.camera.size = [clientWidth, clientHeight];
    // In pixels. It lets a printer scale the picture to its paper.
    this.#sheet.setAttribute("viewBox", `0 0 ${clientWidth} ${clientHeight}`);
    if (this.#wanted) this.camera.fit(this.#wanted);
    // A phone that is turned, or a window that is resized, shows as much across as it did.
    else if (clientWidth !== across) this.camera.zoom(clientWidth / across);
    // The top stays put, so that the table does not jump under a finger when a panel opens below it.
    else this.camera.pan(0, (down - clientHeight) / 2);
    this.#wanted = undefined;
  }

  #aim() {
    const { viewBox, scale } = this.camera;
    // A new viewBox would have the browser lay out every shape again, even for a pan.
    this.#picture.setAttribute("transform", placing(this.camera.pixelOf([0, 0]), scale));
    this.overlay.setAttribute("viewBox", viewBox);
    if (scale !== this.#labelledAt) this.#sizeLabels();
    if (Math.abs(Math.log(scale / this.#announcedAt)) < 0.08) return;
    this.#announcedAt = scale;
    this.zoomed();
  }

  #sizeLabels() {
    this.#labelledAt = this.camera.scale;
    this.element.classList.toggle("far", this.camera.scale < CODES_SHOW_FROM);
    this.#labels?.sizeFor(this.camera.scale);
  }
}
