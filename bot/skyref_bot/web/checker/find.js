// Finds the receipts, the export or the report in whatever was pasted or picked. finding.py does the same.
import { fail, Unreadable } from "./verify.js";

const KEYS = "scheme|anchor|salt|n|secret|dice|format|game|system|players|entry_count|last_hash|journal|receipts";
const OF_AN_EXPORT = /"(journal|receipts)"\s*:/;
// An object with one of our keys before any other brace. A line may wrap anywhere in the key.
const OPENING = new RegExp(`\\{(?=\\s*")[^{}]*?"\\s*(?:${KEYS.replace(/\w/g, "$&\\s*")})"`);
const STRING = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"`;
const BLANKS = /[\s\p{Cf}]+/gu;
const AGAIN = "Copy or download all of it again.";
const NO_START = "The start of this export is cut off. Pick the whole file from /game export.";

function unreadable(message) {
  throw new Unreadable(message);
}

/** A report's document, or a list of parsed values. A salt has a line break wherever a line was wrapped in it. */
export function find(given) {
  const text = typeof given === "string" ? given : decoded(given);
  if (!text.trim()) unreadable("There is nothing to check. Paste a receipt, or pick an export or a report.");
  if (/^\s*</.test(text) && /<html[^>]* data-fingerprint=|<script[^>]* id="export"/.test(text)) {
    if (!text.includes("</html>")) unreadable("This report is cut off. Download it again.");
    return new DOMParser().parseFromString(text, "text/html");
  }
  return (isJson(text) ? [text] : search(tidied(text))).map(parseStrictly);
}

function decoded(bytes) {
  const [first, second] = bytes;
  const encoding = first === 0xfe || first === 0 ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : "utf-8";
  try {
    // As a stream, so that a file cut within a character is reported as cut off.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    unreadable("This file is not Unicode text. Pick the file as Skyref sent it, or paste what is in it.");
  }
}

/** Without what mail, chat and a phone's keyboard do to text. A salt may hold curled quotes of its own. */
function tidied(text) {
  const spaced = text.replace(/\r\n?/g, "\n").replace(/\p{Zs}/gu, " ");
  const quoting = spaced.match(/^((?:> ?)+).*\{/m)?.[1] ?? "";
  const unquoted = `\n${spaced}`.replaceAll(`\n${quoting}`, "\n").slice(1);
  const whole = unquoted.replace(/\\\n?(u(\n?[0-9a-f]){4}|.)/g, (escape) => escape.replaceAll("\n", ""));
  if (!/[{,]\s*[“”„](scheme|anchor|secret)[“”]/.test(whole)) return whole;
  return whole.replace(/([{[,:]\s*)[“”„]/g, '$1"').replace(/[“”](?=\s*[:,\]}])/g, '"');
}

function search(text) {
  const found = [];
  let rest = text;
  for (let start; (start = rest.search(OPENING)) >= 0; ) {
    // The receipts at the end of an export would hold by themselves, which says nothing of the game.
    if (OF_AN_EXPORT.test(rest.slice(0, start))) unreadable(NO_START);
    const object = braced(rest.slice(start)) ?? unreadable(`It is cut off at ${whereItStops(text)}. ${AGAIN}`);
    const json = OF_AN_EXPORT.test(object) ? object : unwrapped(object);
    if (!isJson(json)) unreadable(`Part of it is missing or garbled. ${AGAIN}`);
    found.push(json);
    rest = rest.slice(start + object.length);
  }
  if (OF_AN_EXPORT.test(rest)) unreadable(NO_START);
  if (/"secret"\s*:/.test(rest)) unreadable("The start of a receipt is cut off. Copy it from its first {.");
  if (found.length) return found;
  unreadable("There is no receipt in this. Paste a roll's Proof message, or pick an export or a report.");
}

/** The text as far as the brace that closes its first one, if any does. */
function braced(text) {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(new RegExp(`${STRING}|["{}]`, "g"))) {
    if (token === '"') return;
    if (token === "{") depth++;
    if (token === "}") depth--;
    if (depth === 0) return text.slice(0, index + 1);
  }
}

/** Nothing in a receipt has a space in it but the salt. */
function unwrapped(receipt) {
  let json = "";
  for (const [piece] of receipt.matchAll(new RegExp(`${STRING}|[^"]+`, "g"))) {
    json += json.endsWith('"salt":') ? piece.replace(/ *\n\s*/g, "\\n") : piece.replace(BLANKS, "");
  }
  return json;
}

function whereItStops(text) {
  const lines = text.trimEnd().split("\n");
  const last = lines[lines.length - 1];
  const ending = text.trimEnd().slice(-30).replace(/\s+/g, " ");
  return `line ${lines.length}, column ${last.length}, after “${ending}”`;
}

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** JSON.parse hides a repeated key, and reads 1.0 as 1, so a person and the checker could see different things. */
export function parseStrictly(json) {
  if (!isJson(json)) unreadable(`Part of it is missing or garbled. ${AGAIN}`);
  const open = [];
  for (const [token, text, colon] of json.matchAll(new RegExp(`(${STRING})(\\s*:)?|[{}]|-?\\d[\\d.eE+-]*`, "g"))) {
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    else if (colon) {
      const [key, keys] = [JSON.parse(text), open[open.length - 1]];
      if (keys.has(key)) fail(`The key ${JSON.stringify(key.slice(0, 40))} appears twice in one object.`);
      keys.add(key);
    } else if (!text && /[.eE]/.test(token)) {
      fail(`The number ${token.slice(0, 40)} is not written as a whole number.`);
    }
  }
  return JSON.parse(json);
}
