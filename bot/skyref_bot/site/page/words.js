// Rulings, replies and offers, as the panel shows them.
/** @import { Child } from "./html.js" */
/** @import { Form, LogLine, Offer, Result, Words } from "./types.js" */
import { sideClass } from "../board/counters.js";
import { addStep, setSteps } from "./draft.js";
import { formButton, formNamed } from "./forms.js";
import { button, byId, html, row } from "./html.js";
import { state, update } from "./state.js";

/**
 * The answer, with its citation in view and a button for whatever it points to.
 * @param {Words | Result} words
 * @param {{unfolded?: boolean}} [how] Whether its working is in view too.
 */
export function ruling(words, { unfolded = false } = {}) {
  const { ok, answer, steps, notes, sources, advised } = words;
  const offered = state.seat?.questions.flatMap(({ answers }) => answers.map(({ label }) => label)) ?? [];
  const buttons = "buttons" in words ? words.buttons.filter(({ label }) => !offered.includes(label)) : [];
  return html(
    "div",
    { className: `ruling ${ok ? "yes" : "no"}` },
    html("p", {}, answer),
    unfolded && html("ul", { className: "steps" }, ...steps.map((step) => html("li", {}, step))),
    ...notes.map((note) => html("p", { className: "hint" }, note)),
    ...sources.map((source) => html("cite", {}, source)),
    !unfolded && folded("Why", steps),
    row(
      ...buttons.flatMap(replyButton),
      ...advised.map(({ name, values }) => formButton(formNamed(name), values)),
      ...("files" in words ? words.files.map(download) : []),
    ),
  );
}

/** An order that it would confirm can be looked at first. @type {(form: Form) => Child[]} */
function replyButton(form) {
  const { order: text } = form;
  if (!text) return [formButton(form)];
  const show = () => {
    update({ drawer: undefined, picked: [], target: undefined });
    setSteps([{ kind: "words", text }]);
  };
  return [formButton(form, {}, { className: "primary" }), button("Show me", show)];
}

/** @param {Result["files"][number]} file */
function download({ name, base64 }) {
  const href = `data:application/octet-stream;base64,${base64}`;
  return html("a", { className: "button primary", href, download: name }, `Save ${name}`);
}

/** @type {(summary: string, lines: string[]) => HTMLElement | false} */
export function folded(summary, lines) {
  const items = lines.map((line) => html("li", {}, line));
  return lines.length > 0 && html("details", {}, html("summary", {}, summary), html("ul", {}, ...items));
}

/** One that is not allowed gives the reason when it is tapped. @type {(offer: Offer, then?: () => void) => HTMLElement} */
export function offerButton({ label, detail, step, why }, then) {
  const text = html("span", {}, label, detail && html("small", {}, detail));
  if (!step) {
    const explain = () => update({ drawer: { kind: "words", title: label, words: why } });
    return button(text, explain, { className: "offer barred" });
  }
  const choose = () => {
    addStep(step);
    then?.();
  };
  return button(text, choose, { className: "offer", disabled: state.sending || state.repricing });
}

/** For a game that is played with real dice. */
export const diceBox = () =>
  state.seat?.own_dice &&
  html("input", { name: "rolled", ariaLabel: "Real dice", placeholder: "Your dice, if any: 14 3" });

/** @param {string} section */
export const diceIn = (section) => byId(section).querySelector("input")?.value ?? "";

/** @type {(line: LogLine, extra?: Child) => HTMLElement} */
export function logLine({ n, seat, text, undone }, extra) {
  const className = seat === null ? "" : sideClass(seat);
  return html("li", { className }, html("small", {}, String(n)), html(undone ? "s" : "span", {}, text), extra);
}
