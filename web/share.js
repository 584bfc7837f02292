// Works out what to send to a friend, so that they see the same game.

import { pageKind } from "./channels.js";

/**
 * @param {import("./state.js").State} state
 * @returns {{link: string, advice: string}} The link is empty if there can be none.
 */
export function sharing(state) {
  if ("coins-kept" in state) return { link: "", advice: "This stack is too long for a link. Send its file instead." };
  const { "table-kept": longTable, ...rest } = state;
  const address = `#${new URLSearchParams(rest)}`;
  // An address on this computer is of no use to anyone else, and it holds a secret or the sender's name.
  const isLocal = pageKind === "served" || location.protocol === "file:";
  const sentences = [
    longTable ? "This holds the game, but not your table, which is too long for a link." : "This holds the game as it stands.",
    isLocal ? "Your friend opens their own copy of this page, and pastes it into the box for the coins." : "",
  ];
  return { link: isLocal ? address : new URL(address, location.href).href, advice: sentences.join(" ").trim() };
}
