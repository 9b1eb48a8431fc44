// The order so far, with Undo and Confirm.
/** @import { Child } from "./html.js" */
/** @import { Step } from "./types.js" */
import { addStep, changesTheTable, confirm, undo } from "./draft.js";
import { refresh } from "./following.js";
import { button, hint, html, row } from "./html.js";
import { state } from "./state.js";
import { folded, ruling } from "./words.js";

const rolled = html("input", { ariaLabel: "Real dice", placeholder: "Your dice, if any: 14 3" });
/** @type {Step} */
const REGARDLESS = { kind: "words", text: "regardless" };
/** @param {Step} step */
const isRegardless = (step) => step.kind === "words" && /regardless/i.test(step.text);

/** @returns {Child[]} */
export function draftBar() {
  const { steps, preview, checking, sending, result, offline } = state;
  if (!steps.length) {
    rolled.value = "";
    return [];
  }
  const refusal = preview?.refusal ?? (result?.ok ? undefined : result);
  const isReady = Boolean(preview) && !preview?.refusal && !checking && !state.settling && !sending && !offline;
  const isOrder = steps.every(({ kind }) => ["dragged", "offered", "words"].includes(kind));
  const isAPlan = isOrder && state.planning;
  const lines = preview?.lines.map((line) => html("li", {}, line)) ?? [];
  const actions = preview?.actions ?? 0;
  const handOver = () => addStep({ kind: "done" });
  const send = () => confirm(rolled.value).then(refresh);
  return [
    html(
      "div",
      { className: "lines", ariaLive: "polite", ariaBusy: String(checking || state.settling) },
      !preview && hint("Asking the referee…"),
      refusal && ruling(refusal),
      html("ol", {}, ...lines),
      actions > 0 && html("small", {}, `${actions} ${actions === 1 ? "action" : "actions"} in all`),
      folded("Notes", preview?.notes ?? []),
    ),
    state.seat?.own_dice && !isAPlan && !steps.some(changesTheTable) && rolled,
    row(
      button("Undo", undo, { disabled: sending }),
      isAPlan && !steps.some(isRegardless) && button("Regardless", () => addStep(REGARDLESS), { disabled: !isReady }),
      isOrder && !isAPlan && !preview?.hands_over && button("Then done", handOver, { disabled: !isReady }),
      button(confirmLabel(isAPlan), send, { className: "primary", disabled: !isReady }),
    ),
  ];
}

/** @param {boolean} isAPlan */
function confirmLabel(isAPlan) {
  if (state.sending) return "Sending…";
  if (isAPlan) return "Leave as a plan";
  return state.preview?.hands_over ? "Confirm, and hand over" : "Confirm";
}
