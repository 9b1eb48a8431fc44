// Holds what a battle report shows against its hashed log, and the whole page against its fingerprint.
import { parseStrictly } from "./find.js";
import { sha256, toHex, utf8 } from "./hashing.js";
import { checkExport, fail } from "./verify.js";

// Release 1.0 gave its reports no fingerprint.
const ONLY_ITS_LOG = "This report has no fingerprint, so only the log inside it is checked, and not what it shows.";

/** Takes a document: the report's own before anything changes it, or one that the checker has parsed. */
export function checkReport(page) {
  const main = page.querySelector("main");
  const [title, style, exported] = ["title", "#style", "#export"].map((part) => page.querySelector(part)?.textContent);
  const log = exported && parseStrictly(exported);
  const checked = log && checkExport(log);
  const stated = page.documentElement.dataset.fingerprint;
  if (!stated && !page.defaultView) return { ...checked, partial: true, message: `${ONLY_ITS_LOG} ${checked.message}` };
  const difference = log && firstDifference(page, log);
  if (difference) fail(difference);

  // eslint-disable-next-line no-restricted-properties -- It is only read.
  const fingerprint = toHex(sha256(utf8(`${title}${style}${main?.outerHTML}`)));
  if (fingerprint !== stated || hasTextOutside(main)) {
    fail("The page has been changed: it does not match its fingerprint.");
  }
  const found = log
    ? `This report agrees with its log. ${checked.message}`
    : "This report matches its fingerprint, but has no room for the log or the dice.";
  return { ...checked, fingerprint, message: `${found}\nFingerprint: ${fingerprint.slice(0, 16)}` };
}

function hasTextOutside(main) {
  const page = main.ownerDocument;
  // A browser's extensions add hidden elements to an open page. One that was only parsed has no layout.
  const isShown = (element) => (page.defaultView ? element.getClientRects().length : element.localName !== "script");
  const others = [...page.body.childNodes].filter((node) => node !== main);
  const shown = others.filter((node) => node instanceof Text || (node instanceof Element && isShown(node)));
  return shown.some((node) => node.textContent.trim());
}

function firstDifference(page, { journal, players }) {
  const headline = journal.filter((entry) => entry.headline).pop()?.headline;
  if (headline && page.getElementById("headline")?.textContent !== plain(headline, players)) {
    return `The headline is not the log's, which is: ${plain(headline, players)}`;
  }
  const shown = page.querySelectorAll(".entry");
  const altered = journal.find((entry, place) => !shows(shown[place], entry, players));
  if (altered) return `Entry ${altered.n} is not shown as the log has it.`;
  return shown.length > journal.length ? "The page shows an entry that is not in the log." : undefined;
}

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

/** The words that report/text.py makes of marked text. */
function plain(marked, players) {
  const named = marked.replace(/⟦player (\d+)⟧/g, (_, seat) => players[seat - 1]);
  return named.replace(/⟦(\w+) ([^⟦⟧]*)⟧/g, (_, kind, content) => {
    if (kind === "link") return content.slice(content.indexOf(" ") + 1);
    if (kind === "moment")
      return `${content.slice(0, 16).replace("T", " ")} UTC${content.slice(19).replace("+00:00", "")}`;
    return kind === "channel" ? `#${content}` : content;
  });
}
