// The player's own plans: the list in the sheet, and their ghosts on the board.
/** @import { Child } from "./html.js" */
import { drawCounter } from "../board/counters.js";
import { svg } from "../board/svg.js";
import { drawTrails } from "../board/trails.js";
import { checkDraft } from "./draft.js";
import { hint, html, row, toggle } from "./html.js";
import { askAboutPick } from "./picking.js";
import { currentScene, state, update } from "./state.js";
import { offerButton } from "./words.js";

/** @returns {Child[]} */
export function planList() {
  const { seat, planning, steps } = state;
  if (!seat?.may_plan || !(planning || seat.plans.length)) return [];
  const isFree = steps.every(({ kind }) => kind === "tap");
  const items = seat.plans.map(({ text, when, stopped, offers }, index) =>
    html(
      "li",
      {},
      html("span", {}, `${index + 1}. ${text} `, html("small", {}, when), stopped && html("b", {}, stopped)),
      ...(isFree ? offers.map((offer) => offerButton(offer)) : []),
    ),
  );
  const how = planning ? "Drag an order now, and it runs on your move. Only you see it." : "";
  return [
    row(toggle("Plan ahead", planning, togglePlanning), hint(how)),
    items.length > 0 && html("ol", { className: "plans", ariaLabel: "Your plans" }, ...items),
    hint(seat.standing_answers),
  ];
}

export function togglePlanning() {
  update({ planning: !state.planning, drawer: undefined, checking: state.steps.length > 0 });
  checkDraft();
  askAboutPick();
}

export function planArrows() {
  const scene = currentScene();
  if (!scene) return [];
  return (state.seat?.plans ?? []).map(({ ghosts, trails, stopped }) => {
    return svg(
      "g",
      { class: stopped ? "planned stopped" : "planned" },
      ...drawTrails({ trails }),
      ...ghosts.map(drawCounter),
    );
  });
}
