// Each turn's board. It takes no gestures, so that a finger scrolls the page: a tap opens the player.
/** @import { Scene } from "../board/types.js" */
/** @import { Frames } from "./frames.js" */
import { Board } from "../board/board.js";

/** A board is lettered for its size on the screen, so it is given about this width before it is printed. */
const PAPER_WIDTH = "680px";

class Still {
  element = document.createElement("div");
  /** @type {Board | undefined} */
  #board;

  /** @param {Scene} scene @param {string} label */
  constructor(scene, label) {
    this.scene = scene;
    this.element.style.aspectRatio = `${scene.width} / ${scene.depth}`;
    this.element.setAttribute("role", "img");
    this.element.setAttribute("aria-label", label);
    // A long game has many boards, so each waits until it is nearly in view.
    const drawIfNear = (/** @type {IntersectionObserverEntry[]} */ seen) =>
      seen.some((each) => each.isIntersecting) && this.draw();
    new IntersectionObserver(drawIfNear, { rootMargin: "100%" }).observe(this.element);
    addEventListener("beforeprint", () => this.draw(PAPER_WIDTH));
    addEventListener("afterprint", () => this.draw(""));
  }

  draw(width = this.element.style.width) {
    this.element.style.width = width;
    if (this.#board) return this.#board.fit();
    this.#board = new Board(this.element);
    this.#board.show(this.scene);
  }
}

/** @param {Frames} frames */
export function addStills(frames) {
  for (const figure of document.querySelectorAll("figure")) {
    const turn = Number(figure.dataset.turn);
    const { element } = new Still(frames.still(turn), turn ? `The table after turn ${turn}` : "The table as deployed");
    figure.prepend(element);
  }
}
