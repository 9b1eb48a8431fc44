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

/** @type {(title: string, close: () => unknown, extra?: Child) => HTMLElement} */
export const heading = (title, close, extra) =>
  html("div", { className: "heading" }, html("h2", {}, title), extra, button("✕", close, { ariaLabel: "Close" }));

/** The same as `fill`, for a section that is hidden while it has nothing. @type {typeof fill} */
export function fillOrHide(element, children) {
  fill(element, children);
  element.hidden = !element.firstChild;
}

/**
 * Change what is in an element. Whatever is wanted again stays in place, so that a redraw never takes a button from
 * under a finger, the focus from the keyboard, or half a word from a box.
 * @type {(element: HTMLElement, children: Child[]) => void}
 */
export function fill(element, children) {
  const hadFocus = element.contains(document.activeElement);
  const nodes = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  patch(element, nodes);
  if (hadFocus && !element.contains(document.activeElement)) byId("board").focus({ preventScroll: true });
}

/** @type {(parent: Node, wanted: Node[]) => void} */
function patch(parent, wanted) {
  const spare = new Set([...parent.childNodes].filter((old) => !wanted.includes(old)));
  const nodes = wanted.map((node) => {
    const twin = node.parentNode === parent ? undefined : [...spare].find((old) => nameOf(old) === nameOf(node));
    if (!twin) return node;
    spare.delete(twin);
    if (twin instanceof HTMLElement && node instanceof HTMLElement) makeAlike(twin, node);
    return twin;
  });
  for (const old of spare) old.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onfocus", "onsubmit"]);

/** What the player has typed or unfolded is theirs, and is left as it is. @type {(old: HTMLElement, fresh: HTMLElement) => void} */
function makeAlike(old, fresh) {
  for (const name of old.getAttributeNames())
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const handler of HANDLERS) Object.assign(old, { [handler]: fresh[handler] });
  patch(old, [...fresh.childNodes]);
}

/** Two nodes with the same name stand for the same thing. @param {Node} node */
function nameOf(node) {
  if (!(node instanceof HTMLElement)) return `text ${node.textContent}`;
  const label = node instanceof HTMLButtonElement ? (node.ariaLabel ?? node.textContent) : node.className;
  return `${node.tagName} ${node.getAttribute("name")} ${label}`;
}

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));
