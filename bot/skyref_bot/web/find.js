// Finds the receipts or the export in whatever was pasted or picked, such as a whole Proof message.
//
//   findSkyref(text or bytes) -> {found: [JSON text, ...]}, or {problem} when it cannot be read
globalThis.findSkyref = (() => {
  "use strict";

  const KEYS = "scheme|anchor|salt|n|secret|dice|format|game|system|players|entry_count|last_hash|journal|receipts";
  // An object, or a list of them, with one of our keys before any other brace.
  const OPENING = new RegExp(`(?:\\[\\s*)?\\{(?=\\s*")[^{}]*?"(?:${KEYS})"`);
  const STRING_OR_BRACKET = /"[^"\\]*(?:\\.[^"\\]*)*"|["{}[\]]/g;
  const NO_START = "The start of this export is cut off. Pick the whole file from /game export.";

  function decoded(bytes) {
    const [first, second] = bytes;
    const encoding = first === 0xfe || first === 0 ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : "utf-8";
    // As a stream, so that a file cut within a character is reported as cut off.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  }

  // A phone's keyboard curls quotes. Only those round a string are straightened: a salt may hold its own.
  const straightened = (text) => text.replace(/([{[,:]\s*)[“”„]/g, '$1"').replace(/[“”](?=\s*[:,\]}])/g, '"');

  function isJson(text) {
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  }

  // The text as far as the bracket that closes its first one, or null if none does.
  function bracketed(text) {
    let depth = 0;
    for (const { 0: token, index } of text.matchAll(STRING_OR_BRACKET)) {
      if (token === '"') return null;
      if (token === "{" || token === "[") depth++;
      if (token === "}" || token === "]") depth--;
      if (depth === 0) return text.slice(0, index + 1);
    }
    return null;
  }

  function whereItStops(text) {
    const lines = text.trimEnd().split("\n");
    const last = lines[lines.length - 1];
    const ending = text.trimEnd().slice(-30).replace(/\s+/g, " ");
    return `line ${lines.length}, column ${last.length}, after “${ending}”`;
  }

  function search(text) {
    const found = [];
    let rest = text;
    for (let start; (start = rest.search(OPENING)) >= 0; ) {
      // The receipts at the end of an export would hold by themselves, which says nothing of the game.
      if (/"(journal|receipts)"\s*:/.test(rest.slice(0, start))) return { problem: NO_START };
      const json = bracketed(rest.slice(start));
      if (json === null) {
        return { problem: `It is cut off at ${whereItStops(text)}. Copy or download all of it again.` };
      }
      if (!isJson(json)) return { problem: "Part of it is missing or garbled. Copy or download all of it again." };
      found.push(json);
      rest = rest.slice(start + json.length);
    }
    if (/"(journal|receipts)"\s*:/.test(rest)) return { problem: NO_START };
    if (/"secret"\s*:/.test(rest)) return { problem: "The start of a receipt is cut off. Copy it from its first {." };
    if (found.length) return { found };
    return { problem: "There is no receipt in this. Paste a roll's Proof message, or pick the file from /game export." };
  }

  return function findSkyref(given) {
    let text;
    try {
      text = typeof given === "string" ? given : decoded(given);
    } catch {
      return { problem: "This file is not text. Pick the file from /game export." };
    }
    if (!text.trim()) return { problem: "There is nothing to check. Paste a receipt, or pick an export." };
    if (isJson(text)) return { found: [text] };
    // Straightening comes first, so that a curled receipt beside a plain one is not passed over.
    const tidied = search(straightened(text));
    if (tidied.found) return tidied;
    const asGiven = search(text);
    return asGiven.found ? asGiven : tidied;
  };
})();
