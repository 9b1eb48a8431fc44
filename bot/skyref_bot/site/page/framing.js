// What the board keeps in view.
/** @import { Board } from "../board/board.js" */
/** @import { Scene } from "../board/types.js" */
import { cornersOf } from "../board/labels.js";
import { areaAround } from "../board/svg.js";
import { byId } from "./html.js";
import { state, unitsWith } from "./state.js";

/** With their names, and a little room. @param {Scene} scene */
export function armiesArea({ units, labels }) {
  const [left, bottom, across, up] = areaAround(units.map(({ at }) => at), 3);
  const names = labels.filter((label) => label.units.length).flatMap((label) => cornersOf(label));
  return areaAround([[left, bottom], [left + across, bottom + up], ...names], 0);
}

/** The panel grows as units are picked, and must not hide them. @param {Board} board */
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
