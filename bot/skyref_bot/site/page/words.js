// Rulings and offers, as the sheet shows them.
/** @import { LogLine, Offer, Words } from "./types.js" */
import { sideClass } from "../board/counters.js";
import { addStep } from "./draft.js";
import { button, html } from "./html.js";

/** The answer, with its working folded away and its citation in view. @param {Words} words */
export function ruling({ ok, answer, steps, notes, sources }) {
  return html(
    "div",
    { className: `ruling ${ok ? "yes" : "no"}` },
    html("p", {}, answer),
    ...notes.map((note) => html("p", { className: "hint" }, note)),
    ...sources.map((source) => html("cite", {}, source)),
    folded("Working", steps),
  );
}

/** @type {(summary: string, lines: string[]) => HTMLElement | false} */
export function folded(summary, lines) {
  const items = lines.map((line) => html("li", {}, line));
  return lines.length > 0 && html("details", {}, html("summary", {}, summary), html("ul", {}, ...items));
}

/** @type {(offer: Offer, then?: () => void) => HTMLElement} */
export function offerButton({ label, detail, step }, then) {
  const text = html("span", {}, label, detail && html("small", {}, detail));
  function choose() {
    addStep(step);
    then?.();
  }
  return button(text, choose, { className: "offer" });
}

/** @param {LogLine} line */
export function logLine({ n, seat, text, undone }) {
  const className = seat === null ? "" : sideClass(seat);
  return html("li", { className }, html("small", {}, String(n)), html(undone ? "s" : "span", {}, text));
}
