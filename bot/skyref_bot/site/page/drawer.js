// What covers the panel when it is asked for: the menu, the log, a form, or an answer.
/** @import { Child } from "./html.js" */
/** @import { Drawer, LogLine } from "./types.js" */
import { addStep } from "./draft.js";
import { formBody, formButton, formNamed } from "./forms.js";
import { button, byId, fillOrHide, heading, hint, html, row } from "./html.js";
import { togglePlanning } from "./plans.js";
import { takeUp } from "./sheet.js";
import { state, update } from "./state.js";
import { logLine, ruling } from "./words.js";

/** Its forms do what a drag or a tap does, for the cases that those do not cover. */
const SELDOM_NEEDED = "By hand";
/** These are opened from the log. */
const OF_THE_LOG = ["log", "working"];

export const closeDrawer = () => update({ drawer: undefined });

export function showDrawer() {
  const [element, { drawer }] = [byId("drawer"), state];
  const wasShut = element.hidden;
  const top = drawer && heading(drawer.title, closeDrawer);
  top?.querySelector("h2")?.setAttribute("id", "drawer-title");
  fillOrHide(element, drawer ? [top, ...contents(drawer)] : []);
  if (drawer && (wasShut || document.activeElement === byId("board"))) {
    element.scrollTop = 0;
    element.focus({ preventScroll: true });
  }
}

/** @type {(drawer: Drawer) => Child[]} */
function contents(drawer) {
  const { kind, form, words } = drawer;
  if (kind === "menu") return menu();
  if (kind === "log") return log();
  return [form ? formBody(drawer, form, words && ruling(words)) : words && ruling(words, { unfolded: true })];
}

function menu() {
  const { seat, view } = state;
  const forms = seat?.forms.filter(({ name }) => !OF_THE_LOG.includes(name ?? "")) ?? [];
  const groups = [...new Set(forms.map(({ group }) => group))].map((group) => {
    const buttons = row(...forms.filter((form) => form.group === group).map((form) => formButton(form)));
    if (group === SELDOM_NEEDED) return html("details", {}, html("summary", {}, group), buttons);
    return html("div", { className: "stack" }, html("h3", {}, group), buttons);
  });
  return [
    hint(seat?.summary ?? ""),
    seat?.may_act && orderInWords(),
    row(
      button("Replay", () => takeUp("replay")),
      seat?.may_act && state.tool !== "arrange" && button("Set up", () => takeUp("arrange")),
      state.tool === "arrange" && button("Move and attack", () => takeUp("play")),
      seat?.may_plan && !state.planning && button("Plan ahead", togglePlanning),
      view?.home && html("a", { className: "button", href: view.home }, "Start page"),
    ),
    ...groups,
  ];
}

function orderInWords() {
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    addStep({ kind: "words", text: event.target.words.value });
    closeDrawer();
  }
  const placeholder = "In words: Bows shoot nearest";
  const input = html("input", { name: "words", ariaLabel: "An order in words", placeholder, required: true });
  return html(
    "form",
    { name: "order", onsubmit },
    html("div", { className: "heading" }, input, html("button", {}, "Add")),
  );
}

function log() {
  const lines = state.view?.log ?? [];
  /** @param {LogLine} line */
  const more = (line) => state.seat && button("…", () => openEntry(line), { ariaLabel: `Entry ${line.n}` });
  const earlier = lines[0]?.n > 1 && formButton(formNamed("log"), { from: String(Math.max(1, lines[0].n - 10)) });
  return [
    hint(state.view?.latest ?? ""),
    html("ol", { className: "log" }, ...lines.map((line) => logLine(line, more(line))).reverse()),
    row(earlier),
  ];
}

/** @param {LogLine} line */
function openEntry({ n, text }) {
  const advised = ["working", "dispute"].map((name) => ({ name, values: { entry: String(n) } }));
  const words = { ok: true, answer: text, steps: [], notes: [], sources: [], advised };
  update({ drawer: { kind: "words", title: `Entry ${n}`, words } });
}
