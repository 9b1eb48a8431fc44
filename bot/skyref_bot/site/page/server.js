// Requests to the bot. The ticket follows the # in the page's address, which a browser sends nowhere by itself.
import { update } from "./state.js";

/** Players who share a screen have one link, with a ticket for each. */
const tickets = location.hash.slice(1).split("+");
const [game, firstSeat, , holder] = tickets[0].split(".");
/** Longer than the server holds back a view. */
const PATIENCE_MILLISECONDS = 40_000;

/** @param {string} what */
const keyOf = (what) => `skyref ${game} ${firstSeat} ${holder} ${what}`;

/** What this browser keeps for this link, through a reload. @type {(what: string) => any} */
export const recalled = (what) => JSON.parse(storage()?.getItem(keyOf(what)) ?? "null");

/** @type {(what: string, value: unknown) => void} With no value, it is forgotten. */
export function remember(what, value) {
  if (value === undefined) storage()?.removeItem(keyOf(what));
  else storage()?.setItem(keyOf(what), JSON.stringify(value));
}

/** @param {number | null} seat */
const ticketOf = (seat) => tickets.find((each) => each.split(".")[1] === String(seat));
let ticket = ticketOf(recalled("seat")) ?? tickets[0];
const seatOnTicket = Number(ticket.split(".")[1]);

export const isShared = tickets.length > 1;
export let mySeat = seatOnTicket >= 0 ? seatOnTicket : undefined;

/** Play as another seat, if the link holds it. Gives whether that changed anything. @param {number | null} seat */
export function changeSeat(seat) {
  const wanted = ticketOf(seat);
  if (seat === null || !wanted || wanted === ticket) return false;
  [ticket, mySeat] = [wanted, seat];
  remember("seat", seat);
  return true;
}

/** A browser that blocks cookies throws at the very mention of its storage. */
export function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** The server could not be reached, or said no. The page has already said so. */
export class Failed extends Error {
  /** @param {number} [status] None if there was no answer. */
  constructor(status) {
    super();
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} Nothing, if the server had no news.
 */
export async function ask(path, body) {
  const { status, answer } = await exchange(path, body);
  if (status < 300) return answer;
  if (status === 401) update({ shutOut: answer.error });
  else update({ notice: answer.error });
  throw new Failed(status);
}

/** @type {(path: string, body?: object) => Promise<{status: number, answer: any}>} */
async function exchange(path, body) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MILLISECONDS);
  try {
    const response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${encodeURIComponent(ticket)}`, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: patience.signal,
    });
    if (response.status !== 204) return { status: response.status, answer: await response.json() };
    // A server with no room to hold the request says how long to leave it.
    await pause(1000 * Number(response.headers.get("Retry-After")));
    return { status: response.status, answer: undefined };
  } catch {
    // An answer that is not JSON is a proxy's, saying that the bot is down.
    update({ offline: true });
    throw new Failed();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Wraps work that asks the server, so that only one run is under way. Calls made meanwhile share one more run.
 * @param {(isLatest: () => boolean) => Promise<void>} work
 * @returns {() => Promise<void>} Settles once the latest call's run is over.
 */
export function oneAtATime(work) {
  let wanted = false;
  /** @type {Promise<void> | undefined} */
  let running;
  async function run() {
    while (wanted) {
      wanted = false;
      await work(() => !wanted).catch(unlessFailed);
    }
    running = undefined;
  }
  return () => {
    wanted = true;
    return (running ??= run());
  };
}

/** @param {unknown} error */
export function unlessFailed(error) {
  if (!(error instanceof Failed)) throw error;
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
