// What a first practice game suggests trying next.
/** @import { Child } from "./html.js" */
import { addStep } from "./draft.js";
import { button, html } from "./html.js";
import { state } from "./state.js";

/** It makes way for an order that is being put together. @returns {Child[]} */
export function coaching() {
  const tip = state.view?.coach;
  if (!tip || state.tool !== "play" || state.steps.length || state.planning) return [];
  const showMe = () => addStep({ kind: "words", text: tip.order });
  return [
    html("p", {}, html("b", {}, "Try this: "), tip.text, tip.source && html("cite", {}, tip.source)),
    tip.order && button("Show me", showMe, { className: "offer", disabled: state.sending }),
  ];
}
