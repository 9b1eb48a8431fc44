// What stays around the board: the prompt, the players, the last thing that happened, the tools and any notice.
/** @import { Board } from "../board/board.js" */
/** @import { View } from "./types.js" */
import { sideClass } from "../board/counters.js";
import { closeDrawer } from "./drawer.js";
import { formButton, formNamed } from "./forms.js";
import { button, byId, fill, fillOrHide, html, toggle } from "./html.js";
import { isShared, mySeat } from "./server.js";
import { takeUp } from "./sheet.js";
import { state, update } from "./state.js";

/** @type {Record<string, string>} */
const SCORE_UNITS = { vp: "VP", casualties: "lost" };

/** @param {View} view */
export function showHeading({ prompt, title, turn, players, scores, latest, seat }) {
  document.title = `${prompt.mine ? `${prompt.text} · ` : ""}${title}`;
  const whose = isShared && prompt.mine && mySeat !== undefined && `${players[mySeat]}: `;
  fill(byId("status"), [whose, prompt.text]);
  byId("status").classList.toggle("mine", prompt.mine);
  fill(byId("title"), [[turn, title, ...(seat ? [] : ["watching"])].join(" · ")]);
  const rows = players.map((name, number) => {
    const totals = Object.entries(scores).map(([what, row]) => `${row[number]} ${SCORE_UNITS[what] ?? what}`);
    const who = html("bdi", {}, number === mySeat && !isShared ? `${name} (you)` : name);
    return html("li", { className: sideClass(number) }, who, html("small", {}, totals.join(" · ")));
  });
  fill(byId("players"), rows);
  fillOrHide(byId("latest"), [html("span", {}, latest)]);
  byId("latest").onclick = () => update({ drawer: { kind: "log", title: "Log" } });
}

/** @param {Board} board */
export function showTools(board) {
  /** @type {(title: string, kind: "menu" | "log") => HTMLElement} */
  function opening(title, kind) {
    const isOpen = state.drawer?.kind === kind;
    return toggle(title, isOpen, isOpen ? closeDrawer : () => update({ drawer: { kind, title } }));
  }
  const isMeasuring = state.tool === "ruler";
  fill(byId("tools"), [
    opening("Menu", "menu"),
    opening("Log", "log"),
    state.seat?.is_practice && formButton(formNamed("hint")),
    toggle("Ruler", isMeasuring, () => takeUp(isMeasuring ? undefined : "ruler")),
    button("Fit", () => board.fit(), { ariaLabel: "Fit the whole table" }),
  ]);
}

export function showNotice() {
  fillOrHide(byId("notice"), [state.offline ? `The connection is lost. ${whatIsKept()}` : state.notice]);
}

function whatIsKept() {
  if (state.sending) return "What you sent may have arrived. It cannot be changed until I find out…";
  return state.steps.length ? "Your order is kept here, unsent. Trying again…" : "Trying again…";
}
