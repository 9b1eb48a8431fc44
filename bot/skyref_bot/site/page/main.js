// Puts the page together, and redraws it whenever the state changes.
import { Board } from "../board/board.js";
import { areaAround, svg } from "../board/svg.js";
import { draftBar } from "./draft-bar.js";
import { draftListeners, restoreDraft } from "./draft.js";
import { follow, reconnect } from "./following.js";
import { movingLayer } from "./ghost.js";
import { grab, tap } from "./hands.js";
import { showHeading, showNotice, showTools } from "./heading.js";
import { byId, fill, html } from "./html.js";
import { listenForKeys } from "./keyboard.js";
import { drawOverlay } from "./overlay.js";
import { askAboutPick } from "./picking.js";
import { sheet } from "./sheet.js";
import { currentScene, listeners, state } from "./state.js";

/** @type {Board} */
export const board = new Board(byId("board"), { tap: (spot) => tap(board, spot), grab: (spot) => grab(board, spot) });
const marksLayer = svg("g");
const redrawMarks = () => marksLayer.replaceChildren(...drawOverlay(board.camera.scale));
let redrawDue = false;

function redraw() {
  redrawDue = false;
  if (state.shutOut) {
    listeners.length = 0;
    const why = html("p", { role: "alert" }, state.shutOut);
    document.body.replaceChildren(html("div", { className: "shut" }, html("h1", {}, "This link does not work"), why));
    return;
  }
  showNotice();
  if (!state.view) return;
  showHeading();
  showTools(board);
  showScene();
  redrawMarks();
  fill(byId("sheet"), sheet(board));
  fill(byId("draft"), draftBar());
  byId("draft").hidden = !state.steps.length || state.tool === "replay";
}

function showScene() {
  const scene = currentScene();
  board.element.classList.toggle("absent", !scene);
  if (!scene || scene === board.scene) return;
  const isFirst = !board.scene;
  board.show(scene, { animate: !state.steps.length });
  // The armies, and not the empty table around them, are what a phone has room for.
  const spots = scene.units.map(({ at }) => at);
  if (isFirst && spots.length && !state.seat?.setting_up) board.fit(areaAround(spots, 3));
  const isIdle = state.tool === "replay" || !(state.picked.length || state.steps.length);
  const harmed = [...scene.fallen, ...scene.units.filter((unit) => unit.new_wounds)];
  const news = [...scene.moves.flatMap(({ path }) => path.slice(-1)), ...harmed.map(({ at }) => at)];
  const missed = !news.every((spot) => board.camera.shows(spot));
  if (isIdle && missed && !isFirst) board.fit(scene.action);
}

board.overlay.append(marksLayer, movingLayer);
board.zoomed = redrawMarks;
listeners.push(() => {
  if (!redrawDue) queueMicrotask(redraw);
  redrawDue = true;
});
draftListeners.push(askAboutPick);
listenForKeys(board);
// Another link to the same table differs only after the #, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());
restoreDraft();
follow();
reconnect();
