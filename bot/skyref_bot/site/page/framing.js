// What the board keeps in view.
/** @import { Board } from "../board/board.js" */
/** @import { Scene, Spot, Unit } from "../board/types.js" */
import { cornersOf } from "../board/labels.js";
import { areaAround, distance } from "../board/svg.js";
import { byId } from "./html.js";
import { currentScene, state, unitsWith } from "./state.js";

/** How much of the table is shown around a warband, and around any other unit. */
const [ELBOW_ROOM, MARGIN] = [8, 3];

/** @type {(units: Unit[], margin: number) => Spot[]} */
const spotsAround = (units, margin) =>
  units.flatMap(({ at: [x, y] }) => [
    [x - margin, y - margin],
    [x + margin, y + margin],
  ]);

/** With the nearest enemy, who is the likeliest to be tapped next. @param {Unit[]} units */
export function warbandArea(units) {
  const [{ seat, at }] = units;
  const enemies = currentScene()?.units.filter((unit) => unit.seat !== seat) ?? [];
  const nearest = enemies.sort((one, other) => distance(at, one.at) - distance(at, other.at)).slice(0, 1);
  return areaAround([...spotsAround(units, ELBOW_ROOM), ...spotsAround(nearest, MARGIN)]);
}

/** With their names, and a little room. @param {Scene} scene */
export function armiesArea({ units, labels }) {
  const names = labels.filter((label) => label.units.length).flatMap((label) => cornersOf(label));
  return areaAround([...spotsAround(units, MARGIN), ...names]);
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
