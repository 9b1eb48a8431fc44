// Requests to the bot. The ticket follows the # in the page's address, which a browser sends nowhere by itself.
import { update } from "./state.js";

const ticket = location.hash.slice(1);
const [game, seat, , holder] = ticket.split(".");
/** Longer than the server holds back a view. */
const PATIENCE_MILLISECONDS = 40_000;

export const mySeat = Number(seat) >= 0 ? Number(seat) : undefined;

/** What this browser keeps for this seat, through a reload. @type {(what: string) => any} */
export const recalled = (what) => JSON.parse(storage()?.getItem(`skyref ${game} ${seat} ${holder} ${what}`) ?? "null");

/** @type {(what: string, value: unknown) => void} With no value, it is forgotten. */
export function remember(what, value) {
  const key = `skyref ${game} ${seat} ${holder} ${what}`;
  if (value === undefined) storage()?.removeItem(key);
  else storage()?.setItem(key, JSON.stringify(value));
}

/** A browser that blocks cookies throws at the very mention of its storage. */
function storage() {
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
