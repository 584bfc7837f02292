// Listens to the visitor, changes the state, and shows what the core draws for it.

import { all, one, showLesson } from "../src/lesson/page/page.js";
import { fitBox, scrollToLine, whenReplaced } from "./boxes.js";
import { Core, part, showParts } from "./core.js";
import { openProgram, showProgramTab } from "./program.js";
import { sharing } from "./share.js";
import { MOST_EDITED, addressIn, changeState, currentState, gameOf, isLost, textOf, withText } from "./state.js";
import { guardNewControls } from "./taps.js";

/** @typedef {import("./state.js").State} State */

/** Quicker work shows no progress, and a shorter pause is taken to be part of typing. */
const MOMENT_MS = 250;
const MOST_KEYS_IN_A_MOMENT = 40;

/** A text with a fault is put in the box to be corrected, unless it has more bytes than this. */
const MOST_CORRECTED = 200_000;

const meter = /** @type {HTMLProgressElement} */ (one(part("busy"), "progress"));
const core = new Core({ onProgress: (done) => (meter.value = done) });
const superseded = new Error("A newer stack has come.");

/** @type {{solved?: string, wanted?: string}} The core's solved game, and the one that it is working on. */
const games = {};
let isDrawing = false;
let isStale = false;

/** How many times the page has been drawn. */
let drawings = 0;

/** @type {Promise<void>} Ends when the present state has been drawn. */
let drawn = Promise.resolve();

/** @type {{id: string, timer: number} | undefined} The box whose text is being typed. */
let typing;

/** What has been done to the coins since they were last shown or read. */
const coinEdits = { areReplaced: false, lengthRead: 0 };

/** @type {string | undefined} The help that was open in the view that was drawn last. */
let shownHelp;

/** @type {(question: string, state: State, text?: Blob) => Promise<import("./core.js").Reply>} */
async function show(question, state, text) {
  meter.removeAttribute("value");
  const reply = await core.ask(question, state, text);
  showParts(reply);
  return reply;
}

/** @param {State} state */
function showControls(state) {
  for (const id of ["size", "seed", "first", "next"]) part(id).value = state[id] ?? "";
  for (const id of ["rules", "shape"]) part(id).value = state[id] ?? one(part(id), "option").getAttribute("value");
  if (state.first || state.next) part("rules").value = "own";
  for (const id of ["coins", "table"].filter((id) => id !== typing?.id)) {
    // A dealt stack gets its text from the core.
    if (id === "table" || "coins" in state || gameOf(state) !== games.solved) showText(id, state[id] ?? "");
    const isHidden = `${id}-kept` in state || (id === "coins" && "shape" in state);
    const why = isLost(state, id) ? "Too long to keep through a reload. Paste it again." : "Too long to show here. Type to replace it.";
    part(id).placeholder = isHidden ? why : "";
  }
  const tabs = all(document, "[data-view]");
  const current = tabs.find((tab) => tab.dataset.view === state.view) ?? tabs[0];
  tabs.forEach((tab) => (tab.ariaCurrent = String(tab === current)));
  part("own").hidden = state.view !== "table";
  part("stopped").hidden = part("shared").hidden = true;
}

/** @type {(id: string, text: string) => void} */
function showText(id, text) {
  part(id).value = text;
  if (id === "coins") fitBox(part(id));
}

/** @type {(state: State) => Promise<boolean>} Returns whether there is a game to show. */
async function showGame(state) {
  games.solved = undefined;
  part("results").inert = true;
  const source = textOf(state, "coins");
  const { failed, text, lines } = await show("stack", state, source);
  part("coins").ariaInvalid = String(one(part("stack"), ".trouble") !== undefined);
  const isHiddenFault = failed && text === null && "coins-kept" in state && typing?.id !== "coins";
  if (isHiddenFault && source.size <= MOST_CORRECTED) showText("coins", await source.text());
  if (text !== null && !("coins" in state) && typing?.id !== "coins") {
    showText("coins", text);
    // A short file goes into the address, so that it can be shared.
    if ("coins-kept" in state && !isStale) change({ coins: text, count: state.count ?? "" }, false);
  }
  // The box does not move while single keys are pressed.
  const isKeystroke = typing?.id === "coins" && Math.abs(source.size - coinEdits.lengthRead) <= MOST_KEYS_IN_A_MOMENT;
  if (lines.length > 0 && !isKeystroke) scrollToLine(part("coins"), lines[0]);
  coinEdits.lengthRead = source.size;
  if (failed) return false;
  const score = await show("score", state);
  if (score.failed) part("stack").append(...part("score").children);
  else games.solved = gameOf(state);
  return !score.failed;
}

/** @param {State} state */
async function showView(state) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const hadFocus = part("view").contains(focused);
  const hasTable = state.view === "table" && !isLost(state, "table");
  const { changes } = await show("view", state, hasTable ? textOf(state, "table") : undefined);
  if (changes.length > 0 && !isStale) changeState(Object.fromEntries(changes), false);
  part("results").hidden = part("results").inert = false;
  showLesson(part("view"), (first) =>
    core.ask("turns", { turn: String(first) }).then(({ turns }) => turns, () => []),
  );
  const newHelp = state.show === shownHelp ? undefined : one(part("view"), ".help:has(table)");
  if (typing === undefined) (newHelp ?? one(part("view"), ".in-view"))?.scrollIntoView({ block: "nearest" });
  shownHelp = state.show;
  if (hadFocus) {
    const twin = all(part("view"), "[data-key]").find((other) => other.dataset.key === focused?.dataset.key);
    (twin ?? one(part("view"), "[data-key=status]") ?? one(document, "[data-view][aria-current=true]")).focus({ preventScroll: !!newHelp });
  }
}

/** @param {State} state */
async function draw(state) {
  if (state.tab === "program") return;
  if (part("rules").children.length === 0) await show("choices", {});
  showControls(state);
  const isNewGame = gameOf(state) !== games.solved;
  if (isNewGame && !(await showGame(state))) part("results").hidden = true;
  else if (!isStale) await showView(state);
  const news = all(document, `[data-announce]${isNewGame ? ", #score dl div > *" : ""}`);
  const shown = news.filter((item) => item.checkVisibility());
  part("announce").textContent = shown.map((item) => item.textContent).join(" ");
}

/** @param {boolean} isProgram Whether the tab for a program is wanted, and not the one for a game. */
function showTab(isProgram) {
  part("program").hidden = !isProgram;
  part("game").hidden = isProgram;
  for (const tab of all(document, "[data-tab]")) tab.ariaCurrent = String((tab.dataset.tab === "program") === isProgram);
  if (isProgram) showProgramTab();
}

/** Draws the present state. Work on a game that is no longer wanted is dropped. */
function redraw() {
  showTab(currentState().tab === "program");
  isStale = true;
  if (!isDrawing) drawn = drawUntilFresh();
  else if (gameOf(currentState()) !== games.wanted && !part("busy").hidden) core.stop(superseded);
}

async function drawUntilFresh() {
  const drawing = ++drawings;
  isDrawing = true;
  document.body.ariaBusy = "true";
  const slow = setTimeout(() => {
    part("busy").hidden = false;
    part("results").hidden ||= games.solved === undefined;
  }, MOMENT_MS);
  while (isStale) {
    isStale = false;
    games.wanted = gameOf(currentState());
    await draw(currentState()).catch(showStop);
  }
  clearTimeout(slow);
  part("busy").hidden = true;
  isDrawing = false;
  guardNewControls().then(() => {
    if (drawing === drawings && !typing?.timer) document.body.ariaBusy = "false";
  });
}

/** @param {Error} reason */
function showStop(reason) {
  games.solved = undefined;
  part("results").hidden = true;
  if (reason === superseded) return;
  one(part("stopped"), "p").textContent = part("announce").textContent = reason.message;
  part("stopped").hidden = false;
  if (document.activeElement === part("cancel")) part("resume").focus();
}

/** @type {(changes: State, isNewStep?: boolean) => void} */
function change(changes, isNewStep = true) {
  changeState(changes, isNewStep);
  redraw();
}

/** @type {(changes: State) => void} A change that is not typing, and so ends any. */
function act(changes) {
  clearTimeout(typing?.timer);
  const pending = typing && typing.timer !== 0 ? typed(typing.id) : undefined;
  if (pending) changeState(pending, true);
  typing = undefined;
  change(changes);
}

/** @type {(id: string) => State} */
function typed(id) {
  const changes = textAsChange(id, part(id).value);
  // To correct a text that starts with its count does not make that a coin.
  if (id === "coins" && currentState().count === "first" && !coinEdits.areReplaced) changes.count = "first";
  if (id === "coins") coinEdits.areReplaced = false;
  return changes;
}

/** @type {(id: string, text: string) => State} */
function textAsChange(id, text) {
  return { ...withText(id, text), ...(id === "coins" && { count: "ask" }) };
}

/** @type {(text: string) => boolean} Goes to the game that a text links to, if it does. */
function followLink(text) {
  const address = addressIn(text);
  if (!address) return false;
  history.pushState(null, "", address);
  games.solved = undefined;
  showAddress();
  return true;
}

function showAddress() {
  clearTimeout(typing?.timer);
  typing = undefined;
  redraw();
}

part("coins").addEventListener("input", () => fitBox(part("coins")));
addEventListener("resize", () => fitBox(part("coins")));
whenReplaced(part("coins"), () => (coinEdits.areReplaced = true));

for (const id of ["coins", "table"]) {
  let isNewStep = true;
  part(id).addEventListener("input", () => {
    clearTimeout(typing?.timer);
    // One spell of typing is one step for Back.
    isNewStep ||= typing?.id !== id;
    const timer = setTimeout(() => {
      if (id === "coins" && followLink(part(id).value)) return;
      typing = { id, timer: 0 };
      change(typed(id), isNewStep);
      isNewStep = false;
    }, MOMENT_MS);
    typing = { id, timer };
    document.body.ariaBusy = "true";
  });
  part(id).addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (id === "coins" && followLink(text)) return event.preventDefault();
    // Laying out a long text in the box would freeze the page.
    if (text.length <= MOST_EDITED) return;
    event.preventDefault();
    act(textAsChange(id, text));
  });
}

/** @type {(file: File | undefined, target?: EventTarget | null) => void} */
function openFile(file, target) {
  if (file) act(target === part("table") ? withText("table", file) : { ...withText("coins", file), count: "first" });
}

part("file").addEventListener("change", () => {
  openFile(part("file").files?.[0]);
  part("file").value = "";
});
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (event.dataTransfer?.files.length) event.preventDefault();
  (part("game").hidden ? openProgram : openFile)(event.dataTransfer?.files[0], event.target);
});

/** @type {(view: string, stack: DOMStringMap) => Promise<void>} */
async function openFailingStack(view, { coins = "", rules = "" }) {
  act({ ...withText("coins", coins), rules, first: "", next: "", takes: "", side: "", show: "", view, tab: "" });
  await drawn;
  one(document, "[data-view][aria-current=true]").focus({ preventScroll: true });
  part("results").scrollIntoView();
}

addEventListener("click", ({ target }) => {
  const button = /** @type {HTMLElement} */ (target).closest("button");
  const { set, view, tab, open } = button?.dataset ?? {};
  // A move that is made while the last one is being answered would be from an old position.
  if (set && !isDrawing) act(Object.fromEntries(JSON.parse(set)));
  if (view) act({ view });
  if (tab !== undefined) act({ tab });
  if (open) openFailingStack(open, button?.parentElement?.dataset ?? {});
});
addEventListener("submit", (event) => {
  event.preventDefault();
  act(/** @type {State} */ (Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target)))));
});
part("rules").addEventListener("change", () => act({ rules: part("rules").value, first: "", next: "" }));
part("deal").addEventListener("click", () => act({ shape: "small", seed: String(Math.floor(Math.random() * 1e6)) }));
part("cancel").addEventListener("click", () => {
  isStale = false;
  core.stop(new Error("Stopped."));
});
part("resume").addEventListener("click", () => {
  part("coins").focus({ preventScroll: true });
  redraw();
});

part("share").addEventListener("click", async () => {
  // What was typed a moment ago is part of the game.
  if (typing?.timer) act({});
  const { link, advice } = sharing(currentState());
  const copying = link && navigator.clipboard?.writeText(link).then(() => true, () => false);
  const [isCopied] = await Promise.all([copying, drawn]);
  const box = /** @type {HTMLInputElement} */ (one(part("shared"), "input"));
  one(part("shared"), "p").textContent = part("announce").textContent = advice + (isCopied ? " It has been copied." : "");
  Object.assign(box, { value: link, hidden: !link });
  part("shared").hidden = false;
  box.select();
});

addEventListener("popstate", showAddress);
redraw();
