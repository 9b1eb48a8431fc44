// Any command that the view lists, and any button of a reply, drawn from the fields that it declares.
/** @import { Child } from "./html.js" */
/** @import { Drawer, Field, Form, Result, Values } from "./types.js" */
import { button, byId, hint, html, row } from "./html.js";
import { give } from "./sending.js";
import { ask, newId, oneAtATime, unlessFailed } from "./server.js";
import { state, unitsWith, unitWith, update } from "./state.js";

const FIELDS_IN_VIEW = 3;
const MOST_SUGGESTIONS = 12;

/** @param {string} name */
export const formNamed = (name) => state.seat?.forms.find((form) => form.name === name);

/** @type {(form: Form | undefined, values?: Values, properties?: Partial<HTMLButtonElement>) => Child} */
export const formButton = (form, values, properties) =>
  form && button(form.label, () => openForm(form, values), { disabled: state.sending, ...properties });

/** One that asks nothing is sent at once, unless it is a command that changes the game. @type {(form: Form, values?: Values) => unknown} */
function openForm(form, values = {}) {
  const isComplete = form.only_looks && Object.keys(values).length > 0;
  if (isComplete || (!form.fields.length && (form.only_looks || form.press))) return submit(form, values);
  update({ drawer: { kind: "form", title: form.label, form, values: { ...pickedFor(form), ...values } } });
  byId("drawer").scrollTop = 0;
}

/** @type {(form: Form, values: Values) => Promise<void>} */
export async function submit(form, values) {
  const command = { name: form.name, ...form.press, values };
  const result = await (form.only_looks ? look(command) : give(command));
  if (!result) return;
  if (result.ticket) location.hash = result.ticket;
  else if (!result.ok && state.drawer?.form === form) update({ drawer: { ...state.drawer, words: result } });
  else if (result.ok && !result.private) update({ drawer: undefined });
  else update({ drawer: { kind: "words", title: form.label, words: result } });
}

/** @type {(command: object) => Promise<Result | undefined>} */
const look = (command) => ask("command", { ...command, id: newId(), at: state.view?.at }).catch(unlessFailed);

/** The picked units go in its first field for units, and their target in its second. @param {Form} form */
function pickedFor({ fields }) {
  const codes = unitsWith(state.picked).map(({ code }) => code);
  const [picked, target] = [codes.join(", "), unitWith(state.target)?.code ?? ""];
  const names = fields.filter((field) => field.takes_units).map(({ name }) => name);
  const values = names.length === 1 ? [target || picked] : [picked, target];
  return Object.fromEntries(names.slice(0, 2).map((name, index) => [name, values[index]]));
}

/** @type {(drawer: Drawer, form: Form, refusal: Child) => HTMLElement} */
export function formBody(drawer, form, refusal) {
  const inView = form.fields.filter(
    (field, index) => field.needed || index < FIELDS_IN_VIEW || field.name === "rolled",
  );
  const [first, more] = [inView, form.fields.filter((field) => !inView.includes(field))].map((fields) =>
    fields.filter(({ name }) => name !== "rolled" || state.seat?.own_dice).map((field) => fieldBox(drawer, field)),
  );
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    submit(form, valuesTyped());
  }
  return html(
    "form",
    { name: form.label, onsubmit },
    hint(form.about),
    ...first,
    more.length > 0 && html("details", {}, html("summary", {}, "More"), ...more),
    refusal,
    row(html("button", { className: "primary", disabled: state.sending }, form.label)),
  );
}

/** @type {(drawer: Drawer, field: Field) => HTMLElement} */
function fieldBox({ values = {}, suggested }, field) {
  const { name, about, kind } = field;
  const title = html("b", {}, name[0].toUpperCase() + name.slice(1).replaceAll("_", " "));
  const [label, input] = [html("span", {}, title, html("small", {}, about)), control(field, values[name])];
  const found = suggested?.option === name ? suggested.found.slice(0, MOST_SUGGESTIONS) : [];
  const chips = found.map(({ label, value }) => button(label, () => choose(name, value)));
  return html(
    "div",
    {},
    html("label", { className: `field ${kind}` }, ...(kind === "flag" ? [input, label] : [label, input])),
    html("div", { className: "strip" }, ...chips),
  );
}

/** @type {(field: Field, value?: string | boolean) => HTMLElement} */
function control({ name, kind, needed: required = false, choices = [], suggests }, value = "") {
  if (kind === "flag") return html("input", { name, type: "checkbox", defaultChecked: Boolean(value) });
  if (kind === "lines") return html("textarea", { name, required, rows: 6, defaultValue: value });
  const options = ["", ...choices].map((choice) => html("option", { defaultSelected: choice === value }, choice));
  if (kind === "choice") return html("select", { name, required }, ...options);
  const oninput = suggests ? () => suggestFor(name) : null;
  return html("input", { name, required, defaultValue: value, autocomplete: "off", oninput, onfocus: oninput });
}

const controls = () =>
  /** @type {HTMLInputElement[]} */ ([...byId("drawer").querySelectorAll("input, select, textarea")]);

/** @returns {Values} */
const valuesTyped = () =>
  Object.fromEntries(controls().map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value]));

/** @type {(name: string, value: string) => void} */
function choose(name, value) {
  for (const input of controls()) if (input.name === name) input.value = value;
  update({ drawer: state.drawer && { ...state.drawer, suggested: undefined } });
}

let optionInHand = "";

/** @param {string} option */
function suggestFor(option) {
  optionInHand = option;
  suggest();
}

const suggest = oneAtATime(async (isLatest) => {
  const [form, option] = [state.drawer?.form, optionInHand];
  if (!form) return;
  const found = await ask("suggest", { name: form.name, option, values: valuesTyped() });
  if (isLatest() && state.drawer?.form === form) update({ drawer: { ...state.drawer, suggested: { option, found } } });
});
