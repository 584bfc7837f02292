// The page's state is the part of its address after the #. src/web/state.rs lists the keys.
// `tab` is `program` while that tab is open. A text that is too long for the address is kept in memory, and named by `coins-kept` or `table-kept`.

import { pageKind } from "./channels.js";

/** @typedef {Record<string, string>} State */

export const MOST_EDITED = 20_000;

const MOST_LINK_CHARACTERS = 400_000;
const SAMPLE = "1 3 1 7 2";
const STACK_KEYS = ["coins", "coins-kept", "shape", "size", "seed"];
const TABLE_KEYS = ["table", "table-kept"];
const GAME_KEYS = [...STACK_KEYS, "count", "game", "rules", "first", "next"];

/** These belong to one game, and mean nothing in another. */
const PLAY_KEYS = ["takes", "take", "cell", "by"];

/** @type {Map<string, Blob>} */
const longTexts = new Map();

/** @returns {State} */
export function currentState() {
  const state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (location.hash === "" && pageKind !== "small") state.tab = "program";
  return STACK_KEYS.some((key) => key in state) ? state : { ...state, coins: SAMPLE };
}

/** @type {(text: string) => string | undefined} The part from the #, if the text holds a link to a game. */
export function addressIn(text) {
  if (text.length > MOST_LINK_CHARACTERS) return undefined;
  const whole = text.trim().match(/^[^#\n]*(#\S+)$/)?.[1] ?? "";
  const keys = new URLSearchParams(whole.slice(1));
  // Among other words, only a link that has a stack is sure to be no comment.
  const amongWords = text.match(/#(?:[\w-]+=[^\s&#]*&)*(?:coins|shape)=[^\s"<>]*/)?.[0];
  const isWhole = whole.includes("=") && [...GAME_KEYS, "view"].some((key) => keys.has(key));
  return (amongWords ?? (isWhole ? whole : undefined))?.replace(/[.,;:!?)']+$/, "");
}

/** @type {(state: State) => string} Equal for two states of the same stack and rules. */
export const gameOf = (state) => JSON.stringify(GAME_KEYS.map((key) => state[key] ?? ""));

/**
 * @param {State} changes An empty value removes its key.
 * @param {boolean} isNewStep Whether Back should return to the state before.
 */
export function changeState(changes, isNewStep) {
  const before = currentState();
  const state = { ...before };
  /** @param {string[]} keys */
  const forget = (keys) => keys.forEach((key) => delete state[key]);
  if (STACK_KEYS.some((key) => key in changes)) forget([...STACK_KEYS, "count", "game"]);
  if (TABLE_KEYS.some((key) => key in changes)) forget([...TABLE_KEYS, "layout"]);
  Object.assign(state, changes);
  const isSameGame = gameOf(state) === gameOf(before);
  if (!isSameGame) forget(PLAY_KEYS);

  // An empty box is not the sample, so its key stays.
  const entries = Object.entries(state).filter(([key, value]) => value !== "" || key === "coins");
  const address = `#${new URLSearchParams(entries)}`;
  const lesson = isSameGame && !("cell" in changes) ? history.state?.lesson : { index: history.state?.lesson?.index };
  if (isNewStep && address !== location.hash) history.pushState({ lesson }, "", address);
  else history.replaceState({ lesson }, "", address);
}

/** @type {(key: string, text: string | Blob) => State} The change that puts a text in the state. */
export function withText(key, text) {
  const isShort = typeof text === "string" && text.length <= MOST_EDITED;
  if (isShort) return { [key]: text };
  const name = `${Date.now()}-${longTexts.size}`;
  longTexts.set(name, new Blob([text]));
  return { [`${key}-kept`]: name };
}

/** @type {(state: State, key: string) => boolean} Whether a long text has gone with a reload. */
export const isLost = (state, key) => `${key}-kept` in state && !longTexts.has(state[`${key}-kept`]);

/** @type {(state: State, key: string) => Blob} */
export function textOf(state, key) {
  const name = state[`${key}-kept`];
  const text = name ? longTexts.get(name) : new Blob([state[key] ?? ""]);
  if (text) return text;
  throw new Error("That text was too long for a link, so the page no longer has it. Open it again.");
}
