// Plays what has happened, a beat at a time, with stand-ins for the units that take part.
/** @import { Beat, Playback, Spot, Unit } from "./types.js" */
/** @import { Board } from "./board.js" */
import { drawCounter, innerRadius, sideClass } from "./counters.js";
import { screenText } from "./labels.js";
import { paint } from "./paint.js";
import { areaAround, bearing, between, distance, svg } from "./svg.js";
import { cssPlace, slide } from "./trails.js";

/** How long each part of a beat takes, in milliseconds, unless there is so much to play that all of it is hurried. */
const TIMES = { moves: 800, attacks: 500, rolls: 650, outcome: 1000 };
const LONGEST_PLAYBACK = 8000;
const FASTEST_PACE = 0.35;
const MOST_DICE_IN_A_ROW = 20;
/** An attack across a wider gap than this is a shot. */
const ARMS_LENGTH = 1.2;

export class Playing {
  /** @type {Map<number, {unit: Unit, at: Spot, counter: SVGElement}>} */
  #actors = new Map();
  #stage = svg("g", { class: "stage" });
  #tray = box("tray");
  #cover = box("playback", this.#tray);
  #board;
  #beats;
  #pace = 1;
  #stopped = false;
  #wake = () => {};

  /** @param {Board} board @param {Playback} playback */
  constructor(board, { cast, beats }) {
    this.#board = board;
    this.#beats = beats;
    for (const unit of cast) {
      const counter = standIn(unit);
      const first = beats.find((beat) => beat.arriving.includes(unit.id) || beat.leaving.includes(unit.id));
      if (first?.arriving.includes(unit.id)) counter.style.opacity = "0";
      this.#actors.set(unit.id, { unit, at: unit.at, counter });
      this.#stage.append(counter);
    }
    this.#cover.addEventListener("pointerdown", (event) => {
      event.stopPropagation();
      this.stop();
    });
  }

  async run() {
    const board = this.#board;
    board.overlay.append(this.#stage);
    board.element.append(this.#cover);
    addEventListener("keydown", this.stop);
    this.#bringIntoView();
    let left = this.#beats.reduce((total, beat) => total + timeFor(beat), 0);
    const pace = Math.min(1, Math.max(FASTEST_PACE, LONGEST_PLAYBACK / left));
    for (const beat of this.#beats) {
      if (this.#stopped) break;
      // If there is too much even for the fastest pace, the oldest beats take no time.
      this.#pace = left * FASTEST_PACE > LONGEST_PLAYBACK ? 0 : pace;
      left -= timeFor(beat);
      await this.#play(beat);
    }
    this.stop();
  }

  stop = () => {
    this.#stopped = true;
    removeEventListener("keydown", this.stop);
    this.#stage.remove();
    this.#cover.remove();
    this.#wake();
  };

  #bringIntoView() {
    const paths = this.#beats.flatMap((beat) => beat.moves.flatMap(({ path }) => path));
    const spots = [...paths, ...[...this.#actors.values()].map(({ at }) => at)];
    if (!spots.every((spot) => this.#board.camera.shows(spot))) this.#board.fit(areaAround(spots, 5));
  }

  /** @param {Beat} beat */
  async #play(beat) {
    const title = box(`title ${sideClass(beat.seat)}`, box("who", beat.title), box("skip", "Tap to skip"));
    this.#tray.replaceChildren(title);
    this.#cover.classList.toggle("at-foot", this.#endsInTopHalf(beat));
    if (beat.moves.length) await this.#during(TIMES.moves, (time) => this.#move(beat, time));
    if (beat.attacks.length) await this.#during(TIMES.attacks, (time) => this.#attack(beat, time));
    for (const roll of beat.rolls) await this.#during(TIMES.rolls, () => this.#tray.append(diceRow(roll)));
    if (hasOutcome(beat)) await this.#during(TIMES.outcome, (time) => this.#showOutcome(beat, time));
  }

  /** The tray keeps away from those that are attacked, or else from those that move. @param {Beat} beat */
  #endsInTopHalf({ moves, attacks }) {
    const { camera } = this.#board;
    const targets = attacks.map(({ target }) => this.#actor(target).at);
    const spots = targets.length ? targets : moves.map(({ path }) => path[path.length - 1]);
    const rows = spots.map((spot) => camera.pixelOf(spot)[1]);
    return Math.min(...rows) < camera.size[1] - Math.max(...rows);
  }

  /** @param {number} usualTime @param {(time: number) => void} start */
  async #during(usualTime, start) {
    if (this.#stopped) return;
    const time = usualTime * this.#pace;
    start(time);
    if (!time) return;
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      setTimeout(resolve, time);
    });
  }

  /** @param {number} id */
  #actor(id) {
    const actor = this.#actors.get(id);
    if (!actor) throw new Error(`Unit ${id} is not in the cast.`);
    return actor;
  }

  /** @param {Beat} beat @param {number} duration */
  #move({ moves, arriving }, duration) {
    for (const { unit, path } of moves) {
      const actor = this.#actor(unit);
      actor.at = path[path.length - 1];
      actor.counter.style.transform = cssPlace(actor.at);
      slide(actor.counter, path, duration);
    }
    for (const unit of arriving) fade(this.#actor(unit).counter, 1, duration);
  }

  /** @param {Beat} beat @param {number} duration */
  #attack({ attacks }, duration) {
    attacks.forEach(({ attacker, target, hit }, index) => {
      const [from, to] = [this.#actor(attacker), this.#actor(target)];
      const apart = distance(from.at, to.at);
      const timing = { duration: duration * 0.7, delay: (duration * 0.3 * index) / attacks.length };
      if (apart - innerRadius(from.unit) - innerRadius(to.unit) > ARMS_LENGTH) {
        // A miss flies on past its target.
        this.#shoot(from.at, between(from.at, to.at, hit ? 1 : 1 + 2 / apart), timing);
      } else {
        const lunge = between(from.at, to.at, 0.4);
        from.counter.animate({ transform: [from.at, lunge, from.at].map(cssPlace) }, timing);
      }
    });
  }

  /** @param {Spot} from @param {Spot} to @param {KeyframeAnimationOptions} timing */
  #shoot(from, to, timing) {
    const missile = svg("path", { class: "missile", d: "M0 0l5 10h-3.5v16h-3v-16h-3.5z" });
    const aim = `rotate(${bearing(from, to)}deg) scale(${1 / this.#board.camera.scale})`;
    this.#stage.append(missile);
    missile.animate({ transform: [from, to].map((spot) => `${cssPlace(spot)} ${aim}`), opacity: [1, 1] }, timing);
  }

  /** @param {Beat} beat @param {number} duration */
  #showOutcome({ notes, leaving }, duration) {
    const { scale } = this.#board.camera;
    for (const { unit, text, harm } of notes) {
      const { at, counter, unit: base } = this.#actor(unit);
      const above = innerRadius(base) + 10 / scale;
      const note = svg("g", {}, screenText(text, [at[0], at[1] + above], scale, harm ? "note harm" : "note"));
      this.#stage.append(note);
      const risen = cssPlace([0, 14 / scale]);
      note.animate({ transform: ["none", risen], opacity: [0, 1, 1, 1, 0] }, { duration, fill: "forwards" });
      const afterwards = harm && this.#board.scene?.units.find(({ id }) => id === unit);
      if (afterwards) counter.replaceChildren(...standIn(afterwards).childNodes);
    }
    for (const unit of leaving) fade(this.#actor(unit).counter, 0, duration);
  }
}

/** A counter that takes its shadow with it. @param {Unit} unit */
function standIn(unit) {
  const counter = drawCounter(unit);
  counter.prepend(...paint(unit.shadow));
  return counter;
}

/** @param {Beat} beat */
const hasOutcome = (beat) => beat.notes.length + beat.leaving.length + beat.rolls.length > 0;

/** @param {Beat} beat */
function timeFor(beat) {
  const acting = (beat.moves.length ? TIMES.moves : 0) + (beat.attacks.length ? TIMES.attacks : 0);
  return acting + beat.rolls.length * TIMES.rolls + (hasOutcome(beat) ? TIMES.outcome : 0);
}

/** @type {(counter: SVGElement, opacity: 0 | 1, duration: number) => void} */
function fade(counter, opacity, duration) {
  counter.style.opacity = String(opacity);
  counter.animate({ opacity: [1 - opacity, opacity] }, { duration, easing: "ease-in" });
}

/** What they needed is said once, or under each if it differs. @param {Beat["rolls"][number]} roll */
function diceRow({ name, dice }) {
  const areAlike = dice.every(({ needs }) => needs === dice[0].needs);
  const shown = dice.slice(0, MOST_DICE_IN_A_ROW).map(({ score, needs, passed }) => {
    return box(passed ? "die passed" : "die", box("score", String(score)), box("needs", areAlike ? "" : needs));
  });
  const unseen = dice.length - shown.length;
  const heading = box("name", name, box("needs", areAlike ? dice[0].needs : ""));
  return box("roll", heading, box("dice", ...shown, unseen ? `+${unseen}` : ""));
}

/** @param {string} className @param {(Node | string)[]} children */
function box(className, ...children) {
  const element = document.createElement("div");
  element.className = className;
  element.append(...children);
  return element;
}
