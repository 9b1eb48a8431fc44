// What stays around the board: the title, the players, the tools and any notice.
/** @import { Board } from "../board/board.js" */
/** @import { Tool } from "./state.js" */
import { sideClass } from "../board/counters.js";
import { button, byId, fill, html, toggle } from "./html.js";
import { startReplay } from "./replay.js";
import { mySeat } from "./server.js";
import { state, update } from "./state.js";

/** @type {Record<string, string>} */
const SCORE_UNITS = { vp: "VP", casualties: "lost" };

export function showHeading() {
  const { view } = state;
  if (!view) return;
  const isMyMove = view.waiting_on === mySeat && !state.seat?.setting_up;
  document.title = `${isMyMove ? "Your move · " : ""}${view.title}`;
  byId("title").textContent = view.title;
  byId("status").textContent = isMyMove ? "Your move" : `${view.status}${mySeat === undefined ? " · watching" : ""}`;
  byId("status").classList.toggle("mine", isMyMove);
  const players = view.players.map((name, seat) => {
    const scores = Object.entries(view.scores).map(([what, row]) => `${row[seat]} ${SCORE_UNITS[what] ?? what}`);
    const who = html("bdi", {}, seat === mySeat ? `${name} (you)` : name);
    return html("li", { className: sideClass(seat) }, who, html("small", {}, scores.join(" · ")));
  });
  fill(byId("players"), players);
}

/** @param {Board} board */
export function showTools(board) {
  /** @type {(label: string, tool: Tool) => HTMLElement} */
  const choice = (label, tool) => toggle(label, state.tool === tool, () => takeUp(tool));
  const mayAct = state.seat?.may_act;
  const choices = [choice(mayAct ? "Play" : "Look", "play"), mayAct && choice("Set up", "arrange")];
  fill(byId("tools"), [
    html("span", { className: "segments" }, ...choices, choice("Ruler", "ruler"), choice("Replay", "replay")),
    button("Fit", () => board.fit(), { ariaLabel: "Fit the whole table" }),
  ]);
}

export function showNotice() {
  const kept = state.steps.length ? " Your order is kept here, unsent." : "";
  const text = state.offline ? `The connection is lost.${kept} Trying again…` : state.notice;
  byId("notice").hidden = !text;
  byId("notice").textContent = text;
}

/** @param {Tool} tool */
function takeUp(tool) {
  update({ tool, ruler: undefined, moment: undefined, brush: undefined, terrain: "", target: undefined, notice: "" });
  if (tool === "replay") startReplay();
}
