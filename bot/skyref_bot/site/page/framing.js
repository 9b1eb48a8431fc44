// The panel grows as units are picked, and the board gives way to it. This keeps that from hiding them.
/** @import { Board } from "../board/board.js" */
import { byId } from "./html.js";
import { state, unitsWith } from "./state.js";

/** @param {Board} board */
export function keepPickedInView({ element, camera }) {
  new ResizeObserver(() => {
    const units = [...unitsWith(state.picked), ...unitsWith(state.target === undefined ? [] : [state.target])];
    const isHidden = units.some(({ at, width }) => !camera.shows([at[0], at[1] - width]));
    if (isHidden) camera.revealAll(units.map(({ at }) => at));
  }).observe(element);
}

/** While a finger is on it, the board must not shrink from under that. @param {boolean} isHeld */
export function holdBoardSize(isHeld) {
  const panel = byId("sheet").parentElement;
  if (panel) panel.style.height = isHeld ? `${panel.offsetHeight}px` : "";
}
