// The sheet for an enemy that the picked units look at: each attack with its chance, or why there is none.
/** @import { Child } from "./html.js" */
import { heading, hint, row, stepper } from "./html.js";
import { pickedName } from "./picked-sheet.js";
import { askAboutPick, pickTarget } from "./picking.js";
import { state, unitWith, update } from "./state.js";
import { folded, offerButton, ruling } from "./words.js";

const LARGEST_MODIFIER = 20;

/** Whether the picked units are the player's, and can make no attack on the target. */
export function isOutOfReach() {
  const offers = state.pick?.offers ?? [];
  return offers.length > 0 && !offers.some((offer) => offer.attacks);
}

/** @returns {Child[]} */
export function targetSheet() {
  const { look, offers = [], about = "" } = state.pick ?? {};
  const target = unitWith(state.target);
  const back = () => pickTarget(undefined);
  const [allowed, barred] = [offers.filter(({ step }) => step), offers.filter(({ step }) => !step)];
  const top = heading(`${pickedName()} → ${target?.code} ${target?.name}`, back);
  if (isOutOfReach()) {
    const reasons = barred.map(({ label, why }) => why && ruling({ ...why, answer: `${label}? ${why.answer}` }));
    return [
      top,
      row(...allowed.map((offer) => offerButton(offer, back))),
      ...reasons,
      hint(look?.answer ?? ""),
      hint(about),
    ];
  }
  const workings = allowed.map(({ label, why }) => why && folded(label, [why.answer, ...why.steps, ...why.sources]));
  return [
    top,
    row(...offers.map((offer) => offerButton(offer, back)), allowed.length > 0 && modifierStepper()),
    look && ruling(look),
    ...workings,
    hint(about),
  ];
}

function modifierStepper() {
  const { modifier } = state;
  return stepper("Modifier", `${modifier < 0 ? "−" : "+"}${Math.abs(modifier)}`, ["−", "+"], (by) => {
    if (Math.abs(modifier + by) > LARGEST_MODIFIER) return;
    // Those on show are for the old modifier.
    update({ modifier: modifier + by, repricing: true });
    askAboutPick().then(() => update({ repricing: false }));
  });
}
