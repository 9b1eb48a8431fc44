// Each turn's board. It takes no gestures, so that a finger scrolls the page: a tap opens the player.
/** @import { Frames } from "./frames.js" */
import { Board } from "../board/board.js";

/** @param {Frames} frames */
export function addStills(frames) {
  /** @type {Map<Element, () => void>} Boards are drawn as they come into view, or for the printer. */
  const undrawn = new Map();
  /** @param {Element} element */
  function draw(element) {
    undrawn.get(element)?.();
    undrawn.delete(element);
  }
  const watcher = new IntersectionObserver(
    (sightings) => sightings.filter((sighting) => sighting.isIntersecting).forEach(({ target }) => draw(target)),
    { rootMargin: "100%" },
  );
  addEventListener("beforeprint", () => [...undrawn.keys()].forEach(draw));

  for (const figure of document.querySelectorAll("figure")) {
    const [turn, first, last] = [figure.dataset.turn, figure.dataset.first, figure.dataset.last].map(Number);
    const scene = turn ? frames.over(first, last) : frames.deployment(last);
    if (!scene) continue;
    const [element, button] = [document.createElement("div"), document.createElement("button")];
    element.style.aspectRatio = `${scene.width} / ${scene.depth}`;
    element.setAttribute("role", "img");
    element.setAttribute("aria-label", turn ? `The table after turn ${turn}` : "The table as deployed");
    element.dataset.replay = String(last);
    button.textContent = turn ? `Replay turn ${turn}` : "Zoom in";
    button.dataset.replay = String(turn ? first - 1 : last);
    if (turn) button.dataset.until = String(last);
    figure.append(element, button);
    undrawn.set(element, () => new Board(element).show(scene));
    watcher.observe(element);
  }
}
