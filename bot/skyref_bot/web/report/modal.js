// Shows an element over the whole page, until Back, Escape or close(). Safari before 15.4 has no dialog element.

export class Modal {
  #element;
  #closed;
  /** @type {Element | null} */
  #opener = null;

  /** @param {HTMLElement} element @param {() => void} closed */
  constructor(element, closed) {
    this.#element = element;
    this.#closed = closed;
    addEventListener("popstate", () => element.hidden || this.#hide());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  open() {
    this.#opener = document.activeElement;
    // A place in the history of its own, so that a phone's Back leaves this and not the report.
    history.pushState({ modal: true }, "");
    this.#setOpen(true);
    this.#element.focus();
  }

  close() {
    if (this.#element.hidden) return;
    this.#hide();
    history.back();
  }

  #hide() {
    this.#setOpen(false);
    if (this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
    this.#closed();
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#element.hidden = !isOpen;
    document.documentElement.classList.toggle("covered", isOpen);
    for (const other of this.#element.parentElement?.children ?? []) {
      if (other !== this.#element) other.toggleAttribute("inert", isOpen);
    }
  }
}
