// Starts the report. page.py joins these modules into one script, so each import takes one line.
import { byId, Frames } from "./frames.js";
import { Player } from "./player.js";
import { addStills } from "./stills.js";

/** Call this before anything changes the page. */
async function showCheck() {
  const { state, heading, detail } = verdictOn(await checkSkyref(document));
  const bold = document.createElement("b");
  bold.textContent = heading;
  byId("check").className = state;
  byId("check").replaceChildren(bold, ` ${detail}`);
}

/** @param {Checked} checked */
function verdictOn({ ok, message, fingerprint, entries, rolls, lastHash }) {
  if (!ok) return { state: "fails", heading: "✗ The check fails. Do not trust this file.", detail: message };
  const compare = `Compare with the channel: fingerprint ${fingerprint?.slice(0, 16)}`;
  if (!lastHash) {
    const detail = `The page matches its fingerprint, but has no room for the log or the dice.\n${compare}.`;
    return { state: "partly", heading: "Partly checked.", detail };
  }
  const proved = rolls ? `, and Skyref's ${rolls > 1 ? `${rolls} rolls are` : "roll is"} proved` : "";
  const detail = `This page agrees with the game's log${proved}.\n${compare}, entry ${entries} · ${lastHash.slice(0, 8)}.`;
  return { state: "holds", heading: "✓ The check holds.", detail };
}

function showBoards() {
  const json = document.getElementById("replay")?.textContent;
  if (!json) return;
  document.documentElement.classList.add("scripts");
  const frames = new Frames(json);
  const player = new Player(frames);
  addStills(frames);
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const button = target.closest("button[data-first]");
    const figure = target.closest("figure");
    if (button instanceof HTMLElement) player.playEntries(Number(button.dataset.first), Number(button.dataset.last));
    else if (figure) player.showStill(figure);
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
