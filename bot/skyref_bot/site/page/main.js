// Puts the page together, and redraws it whenever the state changes.
/** @import { View } from "./types.js" */
import { Board } from "../board/board.js";
import { svg } from "../board/svg.js";
import { coaching } from "./coach.js";
import { draftBar } from "./draft-bar.js";
import { draftListeners, restoreDraft } from "./draft.js";
import { closeDrawer, showDrawer } from "./drawer.js";
import { endScreen } from "./ending.js";
import { follow, reconnect, takePlayback } from "./following.js";
import { armiesArea, keepPickedInView } from "./framing.js";
import { movingLayer } from "./ghost.js";
import { grab, tap } from "./hands.js";
import { showHeading, showNotice, showTools } from "./heading.js";
import { byId, fill, fillOrHide, html } from "./html.js";
import { listenForKeys } from "./keyboard.js";
import { drawOverlay } from "./overlay.js";
import { askAboutPick } from "./picking.js";
import { settleLastVisit } from "./sending.js";
import { questions, sheet } from "./sheet.js";
import { currentScene, listeners, state, unitWith, update } from "./state.js";

/** @type {Board} */
export const board = new Board(byId("board"), { tap: (spot) => tap(board, spot), grab: (spot) => grab(board, spot) });
const marksLayer = svg("g");
const redrawMarks = () => marksLayer.replaceChildren(...drawOverlay(board.camera.scale));
let redrawDue = false;

function redraw() {
  redrawDue = false;
  const { view, shutOut } = state;
  if (shutOut) {
    listeners.length = 0;
    const why = html("p", { role: "alert" }, shutOut);
    document.body.replaceChildren(html("div", { className: "shut" }, html("h1", {}, "This link does not work"), why));
    return;
  }
  showNotice();
  if (!view) return;
  showHeading(view);
  showTools(board);
  fillOrHide(byId("questions"), questions());
  fillOrHide(byId("coach"), coaching());
  fill(byId("sheet"), sheet(board));
  fillOrHide(byId("draft"), draftBar());
  showDrawer();
  // The board comes last, since it has whatever room the rest has left.
  showScene();
  playBack(view);
  redrawMarks();
  fillOrHide(byId("ending"), board.playing ? [] : endScreen());
}

function showScene() {
  const scene = currentScene();
  board.element.classList.toggle("absent", !scene);
  if (!scene || scene === board.scene) return;
  const isFirst = !board.scene;
  board.show(scene, { animate: state.tool === "replay" });
  // The armies, and not the empty table around them, are what a phone has room for.
  if (isFirst && scene.units.length && !state.seat?.setting_up) board.fit(armiesArea(scene));
  const isIdle = state.tool === "replay" || !(state.picked.length || state.steps.length);
  const harmed = [...scene.fallen, ...scene.units.filter((unit) => unit.new_wounds)];
  const news = [...scene.moves.flatMap(({ path }) => path.slice(-1)), ...harmed.map(({ at }) => at)];
  const missed = !news.every((spot) => board.camera.shows(spot));
  if (isIdle && missed && !isFirst) board.fit(scene.action);
}

/** News waits until somebody is looking at the table as it is. @param {View} view */
function playBack(view) {
  if (document.hidden || currentScene() !== view.scene) return;
  const playback = takePlayback(view);
  if (playback) board.play(playback).then(() => update({}));
}

/** The panel grows with what it has to say of a target, and must not cover either end of the corridor. */
function keepTheTargetInView() {
  const ends = [state.pick?.shooter, state.target].map(unitWith);
  if (state.target !== undefined) for (const end of ends) if (end) board.camera.reveal(end.at);
}

new ResizeObserver(keepTheTargetInView).observe(board.element);
board.overlay.append(marksLayer, movingLayer);
board.zoomed = redrawMarks;
listeners.push(() => {
  if (!redrawDue) queueMicrotask(redraw);
  redrawDue = true;
});
draftListeners.push(askAboutPick);
listenForKeys(board);
keepPickedInView(board);
byId("drawer").addEventListener("keydown", ({ key }) => key === "Escape" && closeDrawer());
for (const id of ["board", "questions", "coach", "sheet", "draft"]) {
  byId(id).addEventListener("pointerdown", () => state.drawer && !state.drawer.form && closeDrawer());
}
document.addEventListener("visibilitychange", () => update({}));
// Another link to the same table differs only after the #, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());
restoreDraft();
settleLastVisit();
follow();
reconnect();
