// The slider that goes back through the game.
/** @import { Child } from "./html.js" */
import { button, hint, html } from "./html.js";
import { ask, oneAtATime } from "./server.js";
import { state, update } from "./state.js";
import { logLine } from "./words.js";

const slider = html("input", { type: "range", min: "0", ariaLabel: "Replay" });

const showMoment = oneAtATime(async () => {
  update({ moment: await ask(`moments/${state.moments[slider.valueAsNumber]}`) });
});
slider.addEventListener("input", showMoment);

/** @param {number} by */
function step(by) {
  slider.valueAsNumber += by;
  showMoment();
}

// These stay on the page between moments, since a slider that is replaced slips from under the finger.
const controls = html(
  "div",
  { className: "slider" },
  button("‹", () => step(-1), { ariaLabel: "Earlier" }),
  slider,
  button("›", () => step(1), { ariaLabel: "Later" }),
);

export const startReplay = oneAtATime(async () => {
  const moments = await ask("moments");
  slider.max = String(moments.length - 1);
  slider.value = slider.max;
  update({ moments });
  await showMoment();
});

/** @returns {Child[]} */
export function replaySheet() {
  const { moment } = state;
  return [
    controls,
    moment && html("h2", {}, `Turn ${moment.turn}`),
    moment && html("ol", { className: "log" }, logLine(moment.line)),
    moment && !moment.scene && hint("There was no board yet."),
  ];
}
