// The sheet for setting up: deployment, and adding and changing terrain.
/** @import { Terrain } from "../board/types.js" */
/** @import { Child } from "./html.js" */
import { TERRAIN_KINDS } from "../board/ground.js";
import { putTerrain, removeTerrain } from "./arranging.js";
import { button, hint, html, row, stepper, toggle } from "./html.js";
import { currentScene, state, update } from "./state.js";

const HEIGHT_STEP = 0.5;

/** @type {(armyRows: Child[]) => Child[]} */
export function arrangeSheet(armyRows) {
  const scene = currentScene();
  const picked = scene?.terrain.find(({ name }) => name === state.terrain);
  if (!scene) return [hint("Choose a table to play on."), armyRows[0]];
  if (picked) return terrainSheet(picked);
  if (state.brush) return brushSheet(state.brush);
  const add = button("Add terrain", () => update({ brush: { kind: "woods", round: false }, result: undefined }));
  const army = state.seat?.warbands.length ? "Drag a warband to deploy it." : "";
  return [...armyRows, row(add), hint(`${army} Tap terrain to move or change it.`)];
}

/** @param {Terrain} terrain */
function terrainSheet(terrain) {
  /** @param {number} by */
  const raise = (by) =>
    putTerrain({ ...terrain, followsGround: false, height: Math.max(0, terrain.height + by * HEIGHT_STEP) });
  const close = button("✕", () => update({ terrain: "" }), { ariaLabel: "Close" });
  return [
    html("div", { className: "heading" }, html("h2", {}, terrain.name), close),
    row(
      stepper("Height", String(terrain.height), ["−", "+"], raise),
      button("Remove", () => removeTerrain(terrain.name)),
    ),
    hint("Drag it to move it."),
  ];
}

/** @param {{kind: string, round: boolean}} brush */
function brushSheet(brush) {
  const options = TERRAIN_KINDS.map((kind) => html("option", { selected: kind === brush.kind }, kind));
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => update({ brush: { ...brush, kind: target.value } });
  const kinds = html("select", { ariaLabel: "Kind of terrain", onchange }, ...options);
  /** @type {(label: string, round: boolean) => HTMLElement} */
  const shape = (label, round) => toggle(label, brush.round === round, () => update({ brush: { ...brush, round } }));
  const close = button("✕", () => update({ brush: undefined }), { ariaLabel: "Close" });
  return [
    html("div", { className: "heading" }, html("h2", {}, "Add terrain"), close),
    row(kinds, html("span", { className: "segments" }, shape("Rectangle", false), shape("Circle", true))),
    hint(brush.round ? "Drag from its centre to its edge." : "Drag from one corner to the other."),
  ];
}
