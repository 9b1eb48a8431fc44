// One finger pans, or drags whatever it took hold of. Two fingers, or the wheel, zoom.
/** @import { Camera } from "./camera.js" */
/** @import { Spot } from "./types.js" */
import { between, distance } from "./svg.js";

/**
 * @typedef {object} Drag
 * @property {(spot: Spot) => void} move
 * @property {() => void} drop
 * @property {() => void} cancel
 */

/**
 * @typedef {object} Hands
 * @property {(spot: Spot) => void} [tap]
 * @property {(spot: Spot) => Drag | undefined} [grab] Nothing to drag means a pan.
 */

/** A finger that moves fewer pixels than this has only tapped. */
const WOBBLE = 8;
/** A drag that comes this near to a side pans the table, by up to so many pixels a frame. */
const [MARGIN, FASTEST_PAN] = [28, 8];
/** @type {Record<string, Spot>} */
const PANS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.3, "=": 1.3, "-": 1 / 1.3 };

/** @type {(element: HTMLElement, camera: Camera, hands: Hands) => void} */
export function listenForGestures(element, camera, hands) {
  /** @type {Map<number, Spot>} */
  const fingers = new Map();
  /** @type {Spot | undefined} Where a touch began, for as long as it may still be a tap. */
  let pressed;
  /** @type {Drag | undefined} */
  let drag;
  let box = element.getBoundingClientRect();

  /** @type {(event: MouseEvent) => Spot} */
  const pixelOf = (event) => [event.clientX - box.left, event.clientY - box.top];

  /** @type {(held: Drag, finger: number, start: Spot) => void} */
  function panAtTheSides(held, finger, start) {
    const pixel = fingers.get(finger);
    if (drag !== held || !pixel) return;
    const [right, down] = [0, 1].map((axis) => pullOfTheSide(pixel[axis], start[axis], camera.size[axis]));
    if (camera.panOverTheTable(right, down)) held.move(camera.spotAt(pixel));
    requestAnimationFrame(() => panAtTheSides(held, finger, start));
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    box = element.getBoundingClientRect();
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixelOf(event));
    pressed = fingers.size === 1 ? pixelOf(event) : undefined;
    drag?.cancel();
    drag = undefined;
  });

  element.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const now = pixelOf(event);
    if (pressed) {
      if (distance(pressed, now) < WOBBLE) return;
      drag = hands.grab?.(camera.spotAt(pressed));
      if (drag) panAtTheSides(drag, event.pointerId, pressed);
      pressed = undefined;
    }
    fingers.set(event.pointerId, now);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      camera.pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
      camera.zoom(distance(now, other) / Math.max(1, distance(before, other)), between(now, other, 0.5));
    } else if (drag) drag.move(camera.spotAt(now));
    else camera.pan(now[0] - before[0], now[1] - before[1]);
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!fingers.delete(event.pointerId)) return;
    if (event.type === "pointercancel") drag?.cancel();
    else if (pressed) hands.tap?.(camera.spotAt(pressed));
    else drag?.drop();
    pressed = drag = undefined;
  }
  element.addEventListener("pointerup", lift);
  element.addEventListener("pointercancel", lift);

  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    box = element.getBoundingClientRect();
    camera.zoom(Math.exp(-event.deltaY / 400), pixelOf(event));
  });

  element.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    if (event.key in PANS) camera.pan(...PANS[event.key]);
    else if (event.key in ZOOMS) camera.zoom(ZOOMS[event.key]);
    else return;
    event.preventDefault();
  });
}

/** None unless the finger has gone toward that side. @type {(pixel: number, start: number, size: number) => number} */
function pullOfTheSide(pixel, start, size) {
  if (pixel < Math.min(MARGIN, start - WOBBLE)) return FASTEST_PAN * Math.min(1, 1 - pixel / MARGIN);
  if (pixel > Math.max(size - MARGIN, start + WOBBLE)) return -FASTEST_PAN * Math.min(1, 1 - (size - pixel) / MARGIN);
  return 0;
}
