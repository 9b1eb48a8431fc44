// Checks parsed receipts and exports, as dice/proof.py and journal/export.py do. See docs/dice.md.
import { fromHex, hmac, sha256, toHex, utf8 } from "./hashing.js";

const SCHEME = "skyref-dice-1";
const FORMAT = "skyref-export-1";
const GENESIS = "0".repeat(64);
const LONGEST_SEAL = 65536;
const WORD_VALUES = 2 ** 32;
const DEEPEST = 32;

export class Failure extends Error {}
/** What could not be read is no sign of cheating. */
export class Unreadable extends Error {}
export function fail(message) {
  throw new Failure(message);
}

// Shapes

const isText = (value) => typeof value === "string";
const isList = Array.isArray;
const isWhole = Number.isSafeInteger;
const isObject = (value) => typeof value === "object" && value !== null && !isList(value);
const isUnicode = (text) => !/[\ud800-\udfff]/u.test(text);
const isHash = (value) => isText(value) && /^[0-9a-f]{64}$/.test(value);
const isSalt = (value) => isText(value) && isUnicode(value) && !/[\n\r]/.test(value);
const isDeclaration = (value) =>
  isText(value) && /^(https:\/\/discord\.com\/channels\/\d{1,20}\/\d{1,20}\/)?\d{1,20}$/.test(value);
const saltOf = (declaration) => declaration.split("/").pop();
const isDie = (value) => isList(value) && value.length === 2 && value.every(isWhole);
const isDice = (value) => isList(value) && value.every(isDie);
export const isReceipt = (value) => isObject(value) && "scheme" in value && !("format" in value);

const RECEIPT = {
  anchor: isHash,
  salt: isSalt,
  n: isWhole,
  secret: isHash,
  dice: isDice,
  declared: (value) => (value ?? null) === null || isDeclaration(value),
};
const EXPORT = {
  game: isWhole,
  system: isText,
  players: isList,
  entry_count: isWhole,
  last_hash: isHash,
  journal: (value) => isList(value) && value.length > 0,
  receipts: isList,
};
const optional = (fits) => (value) => value === undefined || fits(value);
const ENTRY = {
  n: isWhole,
  hash: isHash,
  at: isText,
  seat: (value) => value === null || isWhole(value),
  command: isText,
  text: isText,
  cites: isList,
  salt: optional(isSalt),
  roll: optional((value) => isObject(value) && isWhole(value.n) && isDice(value.dice)),
  declared: optional(isDeclaration),
  faces: optional(isDice),
  anchor: optional(isHash),
};

const misfit = (value, shape) => Object.keys(shape).find((key) => !shape[key](value[key]));

function checkShape(value, shape, place) {
  const key = misfit(value, shape);
  if (key) fail(`${place} has a missing or malformed “${key}”.`);
}

function isPortable(value, depth = 0) {
  if (isText(value)) return isUnicode(value);
  if (isObject(value)) return isPortable([...Object.keys(value), ...Object.values(value)], depth);
  if (isList(value)) return depth < DEEPEST && value.every((item) => isPortable(item, depth + 1));
  return value === null || typeof value === "boolean" || isWhole(value);
}

// Receipts

function* words({ secret, n, salt }) {
  for (let k = 0; ; k++) {
    const block = new DataView(hmac(fromHex(secret), utf8(`${SCHEME}\n${n}\n${k}\n${salt}`)).buffer);
    for (let i = 0; i < 8; i++) yield block.getUint32(4 * i);
  }
}

function checkReceiptShape(receipt, place) {
  if (!isObject(receipt) || receipt.scheme !== SCHEME) fail(`${place} fails. This is not a ${SCHEME} receipt.`);
  const key = misfit(receipt, RECEIPT);
  if (key) fail(`${place} fails. The receipt's “${key}” is missing or malformed.`);
}

// `previous` is secret(n - 1), if that has been checked already. It saves the walk to the anchor.
function checkProof(receipt, place, previous) {
  const failWith = (reason) => fail(`${place} fails. ${reason}`);
  if (receipt.declared && saltOf(receipt.declared) !== receipt.salt) {
    failWith("Its salt is not the id of the message that declared it.");
  }
  if (receipt.n < 1 || receipt.n > LONGEST_SEAL) failWith(`Its number is not from 1 to ${LONGEST_SEAL}.`);
  let hash = fromHex(receipt.secret);
  for (let left = previous ? 1 : receipt.n; left > 0; left--) hash = sha256(hash);
  if (toHex(hash) !== (previous ?? receipt.anchor)) failWith("Its secret does not lead to the anchor.");
  if (!receipt.dice.length) failWith("It has no dice.");
  const stream = words(receipt);
  receipt.dice.forEach(([sides, face], i) => {
    if (sides < 1 || sides > WORD_VALUES) failWith(`Die ${i + 1} cannot have ${sides} sides.`);
    let word;
    do word = stream.next().value;
    while (word >= WORD_VALUES - (WORD_VALUES % sides));
    const sealed = (word % sides) + 1;
    if (sealed !== face) failWith(`Die ${i + 1}, a d${sides}, shows ${face}, but the seal gives ${sealed}.`);
  });
}

const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

// A true secret gives some face for a die of any size, so only the reader can tell that the size is right.
const COMPARE_DICE = "Compare each die's size and face with the roll: a d20 must be a d20 here too.";

function shownDice({ dice }) {
  const shown = dice.slice(0, 30).map(([sides, face]) => `${face} on a d${sides}`);
  if (dice.length > shown.length) shown.push(`and ${dice.length - shown.length} more`);
  return shown.join(", ");
}

const declarationsOf = (receipts) =>
  receipts.filter(({ declared }) => declared).map(({ n, declared }) => ({ label: `Roll ${n}`, link: declared }));

export function checkReceipt(receipt) {
  checkReceiptShape(receipt, "This");
  checkProof(receipt, `Roll ${receipt.n}`);
  return {
    message:
      `Roll ${receipt.n} holds: ${shownDice(receipt)}.\nAnchor: ${receipt.anchor}\nSalt: ${receipt.salt}\n` +
      COMPARE_DICE,
    anchors: [receipt.anchor],
    salts: [receipt.salt],
    declared: declarationsOf([receipt]),
  };
}

export function checkReceipts(receipts) {
  if (!receipts.some(isReceipt)) throw new Unreadable("This list has no receipts.");
  const secrets = new Map();
  receipts.forEach((receipt, i) => {
    checkReceiptShape(receipt, `Receipt ${i + 1}`);
    const { anchor, n, secret } = receipt;
    const place = `Roll ${n} (receipt ${i + 1})`;
    if (secrets.has(`${anchor} ${n}`)) fail(`${place} is repeated.`);
    checkProof(receipt, place, secrets.get(`${anchor} ${n - 1}`));
    secrets.set(`${anchor} ${n}`, secret);
  });
  const seals = new Set(receipts.map(({ anchor, salt }) => `Anchor: ${anchor}\nSalt: ${salt}\n`));
  const rolls = receipts.map((receipt) => `Roll ${receipt.n}: ${shownDice(receipt)}.\n`);
  return {
    message:
      `${counted(receipts.length, "receipt holds", "receipts hold")}.\n${[...rolls, ...seals].join("")}` +
      `${COMPARE_DICE} Only an export shows that no roll is missing.`,
    anchors: receipts.map(({ anchor }) => anchor),
    salts: receipts.map(({ salt }) => salt),
    declared: declarationsOf(receipts),
  };
}

// Exports

// JavaScript's own order is by UTF-16 unit, which puts emoji before some other characters.
function byCodePoint(one, other) {
  const [a, b] = [utf8(one), utf8(other)];
  const place = a.findIndex((byte, i) => byte !== b[i]);
  return place < 0 ? a.length - b.length : a[place] - (b[place] ?? -1);
}

export function canonical(value) {
  if (isList(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort(byCodePoint);
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

function checkedHash(entry, n, previousHash) {
  if (!isObject(entry) || !isPortable(entry)) fail(`Entry ${n} is malformed.`);
  checkShape(entry, ENTRY, `Entry ${n}`);
  if (entry.n !== n) fail(`Entry ${n} is missing or out of order: entry ${entry.n} is in its place.`);
  const { hash, ...body } = entry;
  if (toHex(sha256(utf8(previousHash + canonical(body)))) !== hash) {
    fail(`Entry ${n} has been changed: it does not match its hash.`);
  }
  return hash;
}

// Follows the seals through a journal, and holds each roll against the next receipt.
class Rolls {
  constructor(receipts) {
    this.receipts = receipts;
    this.checked = 0;
    this.seal = null;
    this.anchors = new Set();
    this.declared = [];
    this.firstUsed = new Map();
  }

  follow({ n, at, salt, declared, roll, anchor }) {
    if (salt !== undefined) {
      if (!this.seal || (this.seal.salt !== null && !declared)) {
        fail(`Entry ${n} gives a salt, but no seal is waiting for one.`);
      }
      this.seal.salt = salt;
    }
    if (declared) this.checkDeclaration(n, at, declared, roll);
    if (roll !== undefined) this.checkRoll(roll, declared, `Roll ${roll.n} (entry ${n})`);
    if (anchor !== undefined) {
      if (this.anchors.has(anchor)) fail(`Entry ${n} opens a seal that was used before.`);
      this.anchors.add(anchor);
      this.seal = { anchor, lastSecret: anchor, salt: null, rolls: 0 };
    }
  }

  checkDeclaration(n, at, declared, roll) {
    const salt = saltOf(declared);
    if (!roll || this.seal?.salt !== salt) fail(`Entry ${n} has no roll that is salted by its declaration.`);
    if (
      this.firstUsed.has(salt) &&
      (salt !== saltOf(this.declared[this.declared.length - 1].link) || this.firstUsed.get(salt) !== at)
    ) {
      fail(`Entry ${n} uses the declaration of an earlier command.`);
    }
    this.firstUsed.set(salt, at);
    this.declared.push({ label: `Entry ${n}`, link: declared });
  }

  checkRoll(roll, declared, place) {
    const seal = this.seal;
    if (!seal || seal.salt === null) fail(`${place} was made with no salted seal.`);
    if (roll.n !== seal.rolls + 1) fail(`${place} is out of order: roll ${seal.rolls + 1} was due.`);
    if (this.checked === this.receipts.length) fail(`${place} has no receipt.`);
    const receipt = this.receipts[this.checked];
    checkReceiptShape(receipt, place);
    if (receipt.n !== roll.n) fail(`${place} has no receipt in its place: that of roll ${receipt.n} is there.`);
    const journalled = { anchor: seal.anchor, salt: seal.salt, dice: roll.dice, declared };
    for (const [key, value] of Object.entries(journalled)) {
      if (canonical(receipt[key] ?? null) !== canonical(value ?? null)) {
        fail(`${place} fails. Its receipt and the journal differ in “${key}”.`);
      }
    }
    checkProof(receipt, place, seal.lastSecret);
    seal.lastSecret = receipt.secret;
    seal.rolls++;
    this.checked++;
  }

  checkNoneLeft() {
    if (this.checked === this.receipts.length) return;
    const n = this.receipts[this.checked]?.n;
    const which = isWhole(n) ? `, for roll ${n},` : "";
    fail(`Receipt ${this.checked + 1}${which} is extra: no entry is left to match it.`);
  }
}

export function checkExport(file) {
  if (!isObject(file) || file.format !== FORMAT) {
    throw new Unreadable(`This is not a ${FORMAT} file. Give the file from /game export.`);
  }
  checkShape(file, EXPORT, "The export");
  const rolls = new Rolls(file.receipts);
  let lastHash = GENESIS;
  file.journal.forEach((entry, i) => {
    lastHash = checkedHash(entry, i + 1, lastHash);
    if (i === 0 && (entry.game !== file.game || entry.system !== file.system)) {
      fail("Entry 1 is of another game or system than the export states.");
    }
    rolls.follow(entry);
  });

  const [stated, found] = [file.entry_count, file.journal.length];
  if (stated > found) fail(`Entry ${found + 1} is missing: the export's entry count is ${stated}.`);
  if (stated < found) fail(`Entry ${Math.max(stated, 0) + 1} is extra: the export's entry count is ${stated}.`);
  if (lastHash !== file.last_hash) fail(`Entry ${found} does not have the last hash that the export states.`);
  rolls.checkNoneLeft();
  const { declared } = rolls;
  const ofThem = declared.length ? `, ${declared.length} of them declared` : "";
  const message =
    `Game ${file.game} holds: ${counted(found, "entry", "entries")} and ${counted(rolls.checked, "roll")}${ofThem}.\n` +
    `Last hash: ${lastHash}`;
  const salts = file.journal.map(({ salt }) => salt).filter(isText);
  return { message, entries: found, rolls: rolls.checked, lastHash, declared, anchors: [...rolls.anchors], salts };
}
