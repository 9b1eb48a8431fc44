// The panel by the board: what the game asks of the player, and what can be done with the tool in hand.
/** @import { Board } from "../board/board.js" */
/** @import { Child } from "./html.js" */
/** @import { Tool } from "./state.js" */
/** @import { Offer } from "./types.js" */
import { distance, lengthText } from "../board/svg.js";
import { arrangeSheet } from "./arrange-sheet.js";
import { formButton, formNamed } from "./forms.js";
import { warbandArea } from "./framing.js";
import { button, heading, hint, html, row } from "./html.js";
import { pickedSheet } from "./picked-sheet.js";
import { pickUnits } from "./picking.js";
import { planList } from "./plans.js";
import { replaySheet, startReplay } from "./replay.js";
import { answer } from "./sending.js";
import { mySeat } from "./server.js";
import { currentScene, state, unitsWith, update } from "./state.js";
import { targetSheet } from "./target-sheet.js";
import { diceBox, diceIn, offerButton, ruling } from "./words.js";

/** @param {Tool} [tool] With none, it is the one that the game calls for. */
export function takeUp(tool = state.seat?.setting_up ? "arrange" : "play") {
  update({ tool, ruler: undefined, moment: undefined, brush: undefined, terrain: "", target: undefined });
  update({ drawer: undefined, notice: "" });
  if (tool === "replay") startReplay();
}

/** These are shown whatever else the player is doing. @returns {Child[]} */
export function questions() {
  const asked = state.seat?.questions ?? [];
  /** @param {Offer} offer */
  const answering = ({ label, step }) =>
    step && button(label, () => answer(step, diceIn("questions")), { className: "offer", disabled: state.sending });
  return [
    ...asked.flatMap(({ text, answers }) => [text && html("p", {}, text), row(...answers.map(answering))]),
    asked.some(({ answers }) => answers.some((offer) => offer.takes_dice)) && diceBox(),
  ];
}

/** @type {(board: Board) => Child[]} */
export function sheet(board) {
  const { tool, seat, view } = state;
  const back = () => takeUp();
  if (tool === "replay") return [heading("Replay", back), ...replaySheet()];
  if (tool === "ruler") return rulerSheet();
  if (state.target !== undefined) return targetSheet();
  if (state.picked.length) return pickedSheet();
  if (view?.ending) return [state.lookingBack && row(button("Result", () => update({ lookingBack: false })))];
  if (!seat?.may_act) return [hint("Tap a model, and then an enemy, for range and sight.")];
  const list =
    !seat.warbands.length &&
    row(formButton(formNamed("army add"), {}, { className: "primary" }), formButton(formNamed("army load")));
  if (tool === "arrange") {
    return [!seat.setting_up && heading("Set up", back), list, ...arrangeSheet([offers(), warbands(board)]), result()];
  }
  const isIdle = view?.prompt.mine && !(state.steps.length || seat.questions.length || result());
  const mayAct = isIdle && currentScene() && seat.warbands.some(({ to_act }) => to_act);
  const how = mayAct && hint(`${seat.to_spend} Drag a model, or tap it and then an enemy.`);
  return [list, warbands(board), offers(how), ...planList(), result()];
}

/** What came of the last thing sent, for as long as nothing has happened since. */
function result() {
  const { result, view } = state;
  return result && view && result.entry >= view.entries && ruling(result);
}

/** @param {Child} [lead] */
function offers(lead) {
  const isFree = state.steps.every(({ kind }) => kind === "tap");
  const wanted = state.seat?.offers.filter((offer) => state.tool === "play" || !offer.hands_over) ?? [];
  // What a choice gives up is told above Confirm, where there is room.
  return isFree && row(lead, ...wanted.map((offer) => offerButton({ ...offer, detail: "" })));
}

/** @param {Board} board */
function warbands(board) {
  // A phone shows only the first few, so those that have yet to act come first.
  const inOrder = [...(state.seat?.warbands ?? [])].sort((one, other) => Number(other.to_act) - Number(one.to_act));
  const chips = inOrder.map(({ name, units, to_act }) => {
    const placed = unitsWith(units);
    function pick() {
      pickUnits(placed.length ? placed.map(({ id }) => id) : units);
      if (placed.length) board.fit(warbandArea(placed));
    }
    const note = placed.length || !currentScene() ? String(units.length) : "off the table";
    const isSpent = !(to_act || state.planning);
    const className = `warband side${mySeat}${isSpent ? " spent" : ""}`;
    return button(html("span", {}, `${isSpent ? "✓ " : ""}${name} `, html("small", {}, note)), pick, { className });
  });
  return html("div", { className: "strip" }, ...chips);
}

function rulerSheet() {
  const length = state.ruler && lengthText(distance(...state.ruler), currentScene()?.measure ?? "");
  return [heading(length ?? "Ruler", () => takeUp()), hint("Drag between two points. Two fingers still pan and zoom.")];
}
