// Small helpers for building the page. Strings always become text, so no name can turn into markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} [properties]
 * @param {Child[]} children
 */
export function html(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

/** @type {(label: Child, press: () => unknown, properties?: Partial<HTMLButtonElement>) => HTMLButtonElement} */
export const button = (label, press, properties = {}) =>
  html("button", { type: "button", onclick: press, ...properties }, label);

/** @type {(label: string, isOn: boolean, press: () => unknown) => HTMLButtonElement} */
export const toggle = (label, isOn, press) => button(label, press, { ariaPressed: String(isOn) });

/** @param {Child[]} children */
export const row = (...children) => html("div", { className: "row" }, ...children);

/** @param {string} text */
export const hint = (text) => html("p", { className: "hint" }, text);

/** @type {(name: string, value: string, signs: [string, string], change: (by: number) => void) => HTMLElement} */
export function stepper(name, value, [less, more], change) {
  return html(
    "span",
    { className: "stepper" },
    button(less, () => change(-1), { ariaLabel: `${name} down` }),
    html("span", {}, html("small", {}, name), value),
    button(more, () => change(1), { ariaLabel: `${name} up` }),
  );
}

/** Replace what is in an element, and leave the keyboard on the same control. @type {(element: HTMLElement, children: Child[]) => void} */
export function fill(element, children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const wanted = present(children);
  // A control that is wanted again is left in place, so that it keeps the finger and the on-screen keyboard.
  for (const old of [...element.childNodes]) if (!wanted.includes(old)) old.remove();
  const kept = element.firstChild;
  const keptAt = kept ? wanted.indexOf(kept) : wanted.length;
  element.prepend(...wanted.slice(0, keptAt));
  element.append(...wanted.slice(keptAt + 1));
  if (!focused || focused.isConnected) return;
  const controls = [...element.querySelectorAll("button, input, select, summary")];
  const twin = controls.find((control) => nameOf(control) === nameOf(focused));
  /** @type {HTMLElement} */ (twin ?? byId("board")).focus({ preventScroll: true });
}

/** @param {Element} control */
const nameOf = (control) => control.ariaLabel ?? control.textContent;

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));
