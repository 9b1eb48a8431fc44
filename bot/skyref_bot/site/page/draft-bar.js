// The order so far, with Undo and Confirm.
/** @import { Child } from "./html.js" */
/** @import { Step } from "./types.js" */
import { addStep, changesTheTable, undo } from "./draft.js";
import { button, hint, html, row } from "./html.js";
import { confirm } from "./sending.js";
import { state } from "./state.js";
import { diceBox, diceIn, folded, ruling } from "./words.js";

/** @type {Step} */
const REGARDLESS = { kind: "words", text: "regardless" };
/** @param {Step} step */
const isRegardless = (step) => step.kind === "words" && /regardless/i.test(step.text);

/** @returns {Child[]} */
export function draftBar() {
  const { steps, preview, sending, offline } = state;
  const checking = state.checking || state.settling;
  if (!steps.length || state.tool === "replay") return [];
  const refusal = preview?.refusal ?? state.refusal;
  const isReady = Boolean(preview) && !preview?.refusal && !checking && !sending && !offline;
  const isOrder = !steps.some((step) => changesTheTable(step) || step.kind === "tap");
  const isAPlan = isOrder && state.planning;
  const mayGoOn = isOrder && !isAPlan && !preview?.hands_over && !steps.some(({ kind }) => kind === "done");
  const lines = preview?.lines.map((line) => html("li", {}, line)) ?? [];
  const handOver = () => addStep({ kind: "done" });
  return [
    html(
      "div",
      { className: "lines", ariaLive: "polite", ariaBusy: String(checking) },
      !preview && !sending && hint("Asking the referee…"),
      refusal && ruling(refusal),
      html("ol", {}, ...lines),
      preview?.cost && html("small", {}, preview.cost),
      folded("Notes", preview?.notes ?? []),
    ),
    !isAPlan && !steps.some(changesTheTable) && diceBox(),
    row(
      button("Undo", undo, { disabled: sending }),
      isAPlan && !steps.some(isRegardless) && button("Regardless", () => addStep(REGARDLESS), { disabled: !isReady }),
      mayGoOn && button("Then done", handOver, { disabled: !isReady }),
      button(confirmLabel(isAPlan), () => confirm(diceIn("draft")), { className: "primary", disabled: !isReady }),
    ),
  ];
}

/** @param {boolean} isAPlan */
function confirmLabel(isAPlan) {
  if (state.sending) return "Sending…";
  if (isAPlan) return "Leave as a plan";
  return state.preview?.hands_over ? "Confirm, and hand over" : "Confirm";
}
