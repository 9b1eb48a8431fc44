// The check of whatever the checker page is given, or of a report by itself.
import { find } from "./find.js";
import { compare, readPosted } from "./posted.js";
import { checkReport } from "./report.js";
import { canonical, checkExport, checkReceipt, checkReceipts, Failure, isReceipt, Unreadable } from "./verify.js";

const MOST_WRAPS_IN_A_SALT = 6;

/**
 * Takes a receipt, a list of receipts, an export or a report: parsed, as text, or as a file's bytes.
 * `channel` may have the text of an {anchor, salt, hash} to compare it with.
 *
 * Gives {ok, message}, and {unreadable: true} for what could not be read. What holds also has `compared`, if it needs
 * no more comparing, and `declared`, a list of {label, link}. A log has {entries, rolls, lastHash}, and a report
 * its `fingerprint`.
 */
export async function checkSkyref(given, channel = {}) {
  try {
    const posted = readPosted(channel);
    const isRaw = typeof given === "string" || given instanceof Uint8Array;
    const checked = check(isRaw ? read(given, posted) : given);
    const { complete, lines } = compare(checked, posted);
    return {
      ok: true,
      ...checked,
      compared: complete && !checked.partial,
      message: [checked.message, ...lines].join("\n"),
    };
  } catch (error) {
    if (error instanceof Failure) return { ok: false, message: error.message };
    const message = error instanceof Unreadable ? error.message : `This could not be checked: ${error}`;
    return { ok: false, unreadable: true, message };
  }
}

function check(value) {
  if (value instanceof Document) return checkReport(value);
  if (Array.isArray(value)) return checkReceipts(value);
  return isReceipt(value) ? checkReceipt(value) : checkExport(value);
}

function read(given, posted) {
  const found = find(given);
  if (found instanceof Document) return found;
  const values = found.map((value) => (isReceipt(value) ? withSaltRestored(value, posted) : value));
  if (values.length === 1) return values[0];
  // Several Proof messages may be pasted at once, and the same one twice.
  const receipts = [...new Map(values.map((value) => [canonical(value), value])).values()];
  if (receipts.every(isReceipt)) return receipts;
  throw new Unreadable("This has more than receipts in it. Give one whole export, or only receipts.");
}

/**
 * A line may wrap at a space or within a word, and an editor may curl an apostrophe or split an accent off its letter.
 * The channel's salt says what it was, or failing that, the dice do.
 */
function withSaltRestored(receipt, posted) {
  if (typeof receipt.salt !== "string") return receipt;
  const [first, ...rest] = receipt.salt.replace(/\p{Zs}/gu, " ").split("\n");
  if (rest.length > MOST_WRAPS_IN_A_SALT) return receipt;
  let salts = [first];
  for (const piece of rest) salts = salts.flatMap((start) => [start + piece, `${start} ${piece}`]);
  salts = salts.flatMap((salt) => [salt, salt.normalize("NFC").replace(/[‘’]/g, "'")]);
  const readings = [receipt, ...salts.map((salt) => ({ ...receipt, salt }))];
  return readings.find(({ salt }) => posted.salts.includes(salt)) ?? readings.find(holds) ?? readings[1];
}

function holds(receipt) {
  try {
    return Boolean(checkReceipt(receipt));
  } catch {
    return false;
  }
}
