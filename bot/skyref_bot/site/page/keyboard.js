// A cursor that stands in for a finger, so that all that can be tapped or dragged needs only the keys.
/** @import { Board } from "../board/board.js" */
/** @import { Drag } from "../board/gestures.js" */
/** @import { Spot } from "../board/types.js" */
import { svg, translation } from "../board/svg.js";
import { undo } from "./draft.js";
import { showReadout } from "./ghost.js";
import { grab, tap } from "./hands.js";
import { pickUnits } from "./picking.js";
import { state, unitsWith } from "./state.js";

/** @type {Record<string, Spot>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const [STRIDE, FINE_STRIDE] = [1, 0.1];
/** Keys are exact, so a drag snaps only to what is within the finest step. */
const LEEWAY = 0.05;

/** @param {Board} board */
export function listenForKeys(board) {
  const cursor = svg("path", { class: "cursor", d: "M-.9 0h.6M.9 0h-.6M0 -.9v.6M0 .9v-.6" });
  /** @type {Spot | undefined} */
  let spot;
  /** @type {Drag | undefined} */
  let drag;

  /** @param {Spot} to */
  function moveTo(to) {
    spot = to;
    cursor.setAttribute("transform", translation(to));
    board.overlay.append(cursor);
    board.camera.reveal(to);
    const unit = board.unitAt(to);
    if (drag) drag.move(to);
    else showReadout(unit && `${unit.code} ${unit.name}`);
  }

  /** @type {(from: Spot, step: number) => void} */
  function toNextUnit(from, step) {
    const units = board.scene?.units ?? [];
    const index = units.findIndex(({ at }) => at[0] === from[0] && at[1] === from[1]);
    const next = units[((index < 0 ? Math.min(step, 0) : index + step) + units.length) % units.length];
    if (next) moveTo(next.at);
  }

  /** @param {"drop" | "cancel"} how */
  function letGo(how) {
    drag?.[how]();
    drag = undefined;
  }

  /** @type {(event: KeyboardEvent, here: Spot) => boolean} Whether the key meant something. */
  function press({ key, shiftKey, ctrlKey, metaKey }, here) {
    const stride = shiftKey ? FINE_STRIDE : STRIDE;
    if (ctrlKey || metaKey) {
      if (key === "z") undo();
      return key === "z";
    }
    if (key in ARROWS) moveTo([here[0] + ARROWS[key][0] * stride, here[1] + ARROWS[key][1] * stride]);
    else if (key === "n" || key === "p") toNextUnit(here, key === "n" ? 1 : -1);
    else if (drag && (key === " " || key === "Enter")) letGo("drop");
    else if (drag && key === "Escape") letGo("cancel");
    else if (key === " ") drag = grab(board, here, LEEWAY);
    else if (key === "Enter") tap(board, here, LEEWAY);
    else if (key === "Escape") pickUnits([]);
    else return false;
    return true;
  }

  // Capturing puts this ahead of the board's own keys, which would pan.
  board.element.addEventListener(
    "keydown",
    (event) => {
      if (press(event, spot ?? board.camera.centre)) event.preventDefault();
    },
    { capture: true },
  );
  board.element.addEventListener("keyup", ({ key }) => {
    const [picked] = unitsWith(state.picked);
    if (key === "Tab" && picked) moveTo(picked.at);
  });
  board.element.addEventListener("pointerdown", () => cursor.remove());
  board.element.addEventListener("blur", () => {
    letGo("cancel");
    cursor.remove();
    showReadout();
  });
}
