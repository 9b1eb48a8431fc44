// Starts the report. page.py joins these modules into one script, so each import takes one line.
import { checkReport, failure } from "./check.js";
import { byId, Frames } from "./frames.js";
import { Player } from "./player.js";
import { addStills } from "./stills.js";

async function showCheck() {
  const verdict = await checkReport().catch(() => failure("Part of the page is missing or damaged."));
  const heading = document.createElement("b");
  heading.textContent = verdict.heading;
  byId("check").className = verdict.state;
  byId("check").replaceChildren(heading, ` ${verdict.detail}`);
}

function showBoards() {
  const json = document.getElementById("replay")?.textContent;
  if (!json) return;
  document.documentElement.classList.add("scripts");
  const frames = new Frames(json);
  const player = new Player(frames);
  addStills(frames);
  addEventListener("click", ({ target }) => {
    const opener = target instanceof Element && target.closest("[data-replay]");
    if (opener instanceof HTMLElement) player.open(Number(opener.dataset.replay), Number(opener.dataset.until));
  });
}

/** Older browsers print nothing of a closed entry, whatever the styles say. */
function unfoldForPrinting() {
  addEventListener("beforeprint", () => {
    const folded = [...document.querySelectorAll("details")].filter((details) => !details.open);
    folded.forEach((details) => (details.open = true));
    addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
  });
}

addEventListener("DOMContentLoaded", () => {
  void showCheck();
  unfoldForPrinting();
  showBoards();
});
