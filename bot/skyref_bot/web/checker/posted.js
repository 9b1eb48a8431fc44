// Compares what was checked with what the channel shows. By eye, one changed digit in 64 passes.
import { fail, Unreadable } from "./verify.js";

const unique = (values) => [...new Set(values)];

/** Each field may hold the bare value, or whole messages from the channel. */
export function readPosted({ anchor = "", salt = "", hash = "" }) {
  return { anchors: anchorsIn(anchor), salts: saltsIn(salt), hashes: hashesIn(hash) };
}

function anchorsIn(text) {
  const lower = text.toLowerCase();
  // A wrapped line breaks an anchor into runs, which no word of a message is as long as.
  const whole = lower.match(/\b[0-9a-f]{64}\b/g) ?? lower.replace(/[\s\p{Cf}]/gu, "").match(/\b[0-9a-f]{64}/g);
  if (whole || !text.trim()) return whole ?? [];
  throw new Unreadable("The anchor that you gave is not whole. It has 64 characters, each 0–9 or a–f.");
}

function saltsIn(text) {
  const line = text.replace(/\s+/g, " ").trim();
  // Discord's Copy Text keeps the backslashes that stop a message's text from being formatted.
  const told = [...line.matchAll(/salted with “(.*?)”\./g)].map(([, salt]) => salt.replace(/\\(.)/g, "$1"));
  const declared = [...line.matchAll(/(?:discord\.com\/channels\/\d+\/\d+\/|declaration: message )(\d+)/g)];
  const found = [...told, ...declared.map(([, id]) => id)];
  return found.length || !line ? found : [line];
}

function hashesIn(text) {
  const hashes = text.toLowerCase().match(/\b[0-9a-f]{8,64}\b/g);
  if (hashes || !text.trim()) return hashes ?? [];
  throw new Unreadable("The hash that you gave is too short. Give at least its first 8 characters.");
}

/** Fails if they differ. Otherwise says what matches, and what is still taken on trust. */
export function compare({ anchors = [], salts = [], lastHash, fingerprint }, posted) {
  const isEqual = (own, given) => own === given;
  const startsWith = (own, given) => own.startsWith(given);
  const kinds = [
    { own: unique(anchors).map((value) => ["anchor", value]), given: posted.anchors, matches: isEqual },
    { own: unique(salts).map((value) => ["salt", value]), given: posted.salts, matches: isEqual },
    { own: Object.entries({ "last hash": lastHash, fingerprint }), given: posted.hashes, matches: startsWith },
  ];
  const [matched, trusted] = [[], []];
  for (const kind of kinds) {
    const own = kind.own.filter(([, value]) => value !== undefined);
    const unmatched = own.filter(([, value]) => !kind.given.some((given) => kind.matches(value, given)));
    const stray = kind.given.find((given) => !own.some(([, value]) => kind.matches(value, given)));
    if (stray && unmatched.length) {
      const [name, value] = unmatched[0];
      fail(`Its ${name} is not the one that you gave from the channel.\nIt has: ${value}\nYou gave: ${stray}`);
    }
    matched.push(...own.filter((each) => !unmatched.includes(each)).map(([name]) => name));
    trusted.push(...unmatched.map(([name]) => name));
  }
  // The last hash covers every anchor and salt in the log, and the fingerprint covers the log.
  const complete = !trusted.length || matched.includes(fingerprint ? "fingerprint" : "last hash");
  const lines = matched.length ? [`Matches the channel: ${namesOf(matched)}.`] : [];
  if (!complete) {
    const wanted = fingerprint ? "fingerprint" : lastHash ? "last hash" : namesOf(trusted);
    lines.push(`Not yet compared with the channel: ${wanted}. Paste that above, and check again.`);
  }
  return { complete, lines };
}

const namesOf = (names) => unique(names).join(" and ");
