// The end of a game: who won and why, and what there is to do next.
/** @import { Child } from "./html.js" */
import { sideClass } from "../board/counters.js";
import { formButton, formNamed, submit } from "./forms.js";
import { button, html } from "./html.js";
import { isShared } from "./server.js";
import { state, update } from "./state.js";

/** @returns {Child[]} */
export function endScreen() {
  const { ending, home } = state.view ?? {};
  if (!ending || state.lookingBack || state.tool !== "play") return [];
  const again = formNamed("practice");
  return [
    html(
      "div",
      { className: ending.winner === null ? "" : sideClass(ending.winner) },
      html("h2", {}, isShared && ending.winner !== null ? "Game over" : ending.heading),
      ...ending.lines.map((line) => html("p", {}, line)),
      again && button(again.label, () => submit(again, {}), { className: "primary", disabled: state.sending }),
      formButton(formNamed("game report")),
      button("Look at the table", () => update({ lookingBack: true })),
      home && html("a", { className: "button", href: home }, "Start page"),
    ),
  ];
}
