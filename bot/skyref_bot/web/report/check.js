// Holds what the page shows against the game's hashed log, and the whole page against its fingerprint.
import { byId } from "./frames.js";

/** @typedef {{n: number, seat: number | null, command: string, text: string, headline?: string}} Logged */
/** @typedef {{state: "holds" | "partly" | "fails", heading: string, detail: string}} Verdict */

/** Call this before anything changes the page. @returns {Promise<Verdict>} */
export async function checkReport() {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const title = document.querySelector("title")?.textContent;
  // eslint-disable-next-line no-restricted-properties -- It is only read.
  const fingerprint = checkSkyref.sha256(`${title}${byId("style").textContent}${main.outerHTML}`);
  const unchanged = fingerprint === document.documentElement.dataset.fingerprint && !hasTextOutside(main);
  const pageFault = unchanged ? undefined : "The page has been changed: it does not match its fingerprint.";
  const compare = `Compare with the channel: fingerprint ${fingerprint.slice(0, 16)}`;

  const exported = document.getElementById("export")?.textContent;
  if (!exported) {
    const detail = `The page matches its fingerprint, but has no room for the log or the dice.\n${compare}.`;
    return pageFault ? failure(pageFault) : { state: "partly", heading: "Partly checked.", detail };
  }
  const shownFault = firstDifference(JSON.parse(exported));
  const { ok, message, entries, rolls, lastHash } = await checkSkyref(exported);
  const fault = ok ? (shownFault ?? pageFault) : message;
  if (fault) return failure(fault);
  const proved = rolls ? `, and Skyref's dice are proved (rolls: ${rolls})` : "";
  const detail = `This page agrees with the game's log${proved}.\n${compare}, entry ${entries} · ${lastHash?.slice(0, 8)}.`;
  return { state: "holds", heading: "✓ The check holds.", detail };
}

/** @param {string} detail @returns {Verdict} */
export const failure = (detail) => ({ state: "fails", heading: "✗ The check fails. Do not trust this file.", detail });

/** @param {HTMLElement} main */
function hasTextOutside(main) {
  const others = [...document.body.childNodes].filter((node) => node !== main);
  const shown = others.filter(
    (node) => node instanceof Text || (node instanceof Element && node.getClientRects().length),
  );
  return shown.some((node) => node.textContent?.trim());
}

/** @param {{journal: Logged[], players: string[]}} exported */
function firstDifference({ journal, players }) {
  const headline = journal.filter((entry) => entry.headline).at(-1)?.headline;
  if (headline && byId("headline").textContent !== plain(headline, players)) {
    return `The headline is not the log's, which is: ${plain(headline, players)}`;
  }
  const shown = document.querySelectorAll(".entry");
  const altered = journal.find((entry, place) => !shows(shown[place], entry, players));
  if (altered) return `Entry ${altered.n} is not shown as the log has it.`;
  return shown.length > journal.length ? "The page shows an entry that is not in the log." : undefined;
}

/** @type {(element: Element | undefined, entry: Logged, players: string[]) => boolean} */
function shows(element, { n, seat, command, text }, players) {
  const [answer, ...working] = plain(text, players).split("\n");
  const parts = {
    number: String(n),
    who: seat === null ? "" : players[seat],
    command,
    answer,
    working: working.join("\n"),
  };
  return Object.entries(parts).every(([name, words]) => element?.querySelector(`.${name}`)?.textContent === words);
}

/** The words that text.py makes of marked text. @type {(marked: string, players: string[]) => string} */
function plain(marked, players) {
  const named = marked.replace(/⟦player (\d+)⟧/g, (_, seat) => players[seat - 1]);
  return named.replace(/⟦(\w+) ([^⟦⟧]*)⟧/g, (_, kind, content) => {
    if (kind === "link") return content.slice(content.indexOf(" ") + 1);
    if (kind === "moment")
      return `${content.slice(0, 16).replace("T", " ")} UTC${content.slice(19).replace("+00:00", "")}`;
    return kind === "channel" ? `#${content}` : content;
  });
}
