// The start page: begins a game, or goes back to one, and then hands over to the touch table.
import { Board } from "../board/board.js";
import { button, byId, html } from "../page/html.js";
import { storage } from "../page/server.js";

/** @typedef {{name: string, title: string, blurb: string, sample: string, coach: boolean}} System */
/** @typedef {{game: number, title: string, detail: string}} Unfinished */

const SECRET = "skyref start";
const LAST_CHOSEN = "skyref system";
const LISTS = ["list", "friends_list"];
const STOPPED = "Skyref is not answering. Start it again, and open the link that it prints.";

// The touch table's link back here has no secret, so the last one is kept.
const secret = location.hash.slice(1) || (storage()?.getItem(SECRET) ?? "");
const form = /** @type {HTMLFormElement} */ (byId("new-game"));
const begin = /** @type {HTMLButtonElement} */ (byId("begin"));
const ownLists = /** @type {HTMLDetailsElement} */ (byId("own-lists"));
const preview = new Board(byId("preview"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const hasTwoPlayers = () => field("rival").value === "friend";

/** Its message is for the player. */
class Refused extends Error {}

/** @type {(path: string, body?: object) => Promise<any>} */
async function ask(path, body) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(secret)}` };
  const request = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`api/${path}`, request);
    answer = await response.json();
  } catch {
    throw new Refused(STOPPED);
  }
  if (!response.ok) throw new Refused(answer.error);
  return answer;
}

/** Do some work, and say in an element why it was refused. @type {(id: string, work: () => Promise<void>) => Promise<void>} */
async function reporting(id, work) {
  const element = byId(id);
  element.hidden = true;
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    Object.assign(element, { textContent: error.message, hidden: false });
    element.scrollIntoView({ block: "center" });
  }
}

async function showChoices() {
  /** @type {{systems: System[], unfinished: Unfinished[]}} */
  const { systems, unfinished } = await ask("choices");
  const chosen = systems.find(({ name }) => name === storage()?.getItem(LAST_CHOSEN)) ?? systems[0];
  byId("systems").append(...systems.map((system) => systemCard(system, system === chosen)));
  byId("unfinished").append(html("ul", {}, ...unfinished.map(unfinishedGame)));
  byId("unfinished").hidden = !unfinished.length;
  byId("choices").hidden = false;
  showRival();
  await choose(chosen);
}

/** @type {(system: System, checked: boolean) => HTMLElement} */
function systemCard(system, checked) {
  const onchange = () => reporting("trouble", () => choose(system));
  const radio = html("input", { type: "radio", name: "system", value: system.name, checked, onchange });
  return html("label", {}, radio, html("span", {}, html("b", {}, system.title), html("small", {}, system.blurb)));
}

/** @param {Unfinished} unfinished */
function unfinishedGame({ game, title, detail }) {
  const resume = async () => location.assign((await ask(`games/${game}`, {})).url);
  const label = html("span", {}, html("b", {}, title), html("small", {}, `${detail} · game ${game}`));
  const onPress = () => reporting("trouble", resume);
  return html("li", {}, button(label, onPress));
}

/** Each game has its own stats, and so its own pasted lists. They outlast the page. @param {string} name */
const keyOfList = (name) => `skyref ${field("system").value} ${name}`;

/** @param {System} system */
async function choose({ name, sample, coach }) {
  storage()?.setItem(LAST_CHOSEN, name);
  byId("refusal").hidden = true;
  field("coach").checked = coach;
  for (const list of LISTS) {
    Object.assign(field(list), { placeholder: sample, value: storage()?.getItem(keyOfList(list)) ?? "" });
  }
  // A list that is going to be used must be in sight.
  ownLists.open ||= LISTS.some((list) => field(list).value);
  const scene = await ask(`tables/${name}`);
  if (field("system").value === name) preview.show(scene);
}

function showRival() {
  byId("coaching").hidden = hasTwoPlayers();
  byId("friends").hidden = !hasTwoPlayers();
  byId("whose").textContent = hasTwoPlayers() ? "Player 1's army" : "Your army. Skyref gets the same";
}

async function startGame() {
  const rival = hasTwoPlayers() ? { two_players: true } : { level: field("rival").value };
  const lists = Object.fromEntries(LISTS.map((list) => [list, field(list).value]));
  const { url } = await ask("games", {
    system: field("system").value,
    coach: field("coach").checked,
    ...rival,
    ...lists,
  });
  location.assign(url);
}

storage()?.setItem(SECRET, secret);
// Another start's link differs only after the #, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());
// Back from a game, the list of unfinished ones is out of date.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

form.addEventListener("change", showRival);
for (const list of LISTS) {
  field(list).addEventListener("input", () => storage()?.setItem(keyOfList(list), field(list).value));
}
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  begin.disabled = true;
  await reporting("refusal", startGame);
  begin.disabled = false;
});
reporting("trouble", showChoices);
