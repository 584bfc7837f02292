// The tab that checks a program. The program never goes into the address, so no link can bring one.

import { all, one } from "../src/lesson/page/page.js";
import { whenReplaced } from "./boxes.js";
import { pageKind } from "./channels.js";
import { Core, part, showParts } from "./core.js";
import { drawGutter, markLines, sourceBox } from "./editor.js";

/** src/web/program/mod.rs has the same figure. */
const MOST_SOURCE_BYTES = 300_000;

const DRAFT_KEY = "xoinc-program";

const checkMeter = /** @type {HTMLProgressElement} */ (one(part("checking"), "progress"));
const replaced = new Error("A newer check has come.");
const checker = new Core({ onProgress: showStage, onPartial: showReport, hasPython: pageKind === "python" });

/** The name of the file that was opened, and the text that the report is about. */
const program = { name: "", checked: "" };

/** @type {Promise<import("./core.js").Reply> | undefined} The check that is under way. */
let running;

/** @type {Promise<void> | undefined} Ends when the menus have their options. */
let preparing;

/** @type {HTMLElement | null | undefined} The button by which the tab was left, which gets the focus back. */
let wayOut;

/** @type {string[]} The report without the change, and with it. */
let reports = [];

/** @type {(done: number, stage: string) => void} */
function showStage(done, stage) {
  checkMeter.value = done;
  part("stage").textContent = `${stage[0].toUpperCase()}${stage.slice(1)}…`;
}

/** @param {string} html A report only grows, so what is there stays, and keeps the focus. */
function updateReport(html) {
  const wanted = [...Object.assign(document.createElement("div"), { innerHTML: html }).children];
  const shown = [...part("report").children];
  const difference = shown.findIndex((passage, index) => !passage.isEqualNode(wanted[index] ?? null));
  const kept = difference < 0 ? shown.length : difference;
  shown.slice(kept).forEach((passage) => passage.remove());
  part("report").append(...wanted.slice(kept));
}

/** @param {import("./core.js").Reply} reply */
function showReport({ parts: [[, html]], lines, revealed }) {
  const hadStack = reports.length > 0 && one(part("report"), ".coins") !== undefined;
  reports = revealed && !running ? [html, revealed] : [html];
  updateReport(html);
  markLines(lines, program.checked);
  showAge();
  part("reveal").hidden = reports.length < 2;
  if (!hadStack) bringOutcomeIntoView();
}

/** On a small screen it is below the program. The page does not move under somebody who is editing. */
function bringOutcomeIntoView() {
  if (program.checked === sourceBox.value) part("outcome").scrollIntoView({ block: "nearest" });
}

function showAge() {
  const isOld = part("report").children.length > 0 && (reports.length === 0 || program.checked !== sourceBox.value);
  part("report").classList.toggle("old", isOld);
  part("edited").hidden = !isOld || running !== undefined;
}

/** @param {string} message */
function showCheckTrouble(message) {
  const said = Object.assign(document.createElement("p"), { className: "verdict", textContent: message });
  part("check-trouble").replaceChildren(said);
}

/** @param {boolean} isRunning */
function showRunning(isRunning) {
  if (document.activeElement === part("cancel-check")) part("check").focus({ preventScroll: true });
  part("checking").hidden = !isRunning;
  part("program").dataset.running = String(isRunning);
}

async function check() {
  if (running) checker.stop(replaced);
  program.checked = sourceBox.value;
  reports = [];
  part("check-trouble").replaceChildren();
  part("reveal").hidden = true;
  part("reveal").ariaPressed = "false";
  showStage(0, pageKind === "python" ? "starting Python" : "starting");
  showRunning(true);
  const about = { name: program.name, language: part("language").value, problem: part("problem").value };
  const asked = (running = checker.ask("check", about, new Blob([program.checked])));
  markLines([], "");
  showAge();
  bringOutcomeIntoView();
  const reply = await asked.catch((/** @type {Error} */ reason) => reason);
  if (running !== asked) return;
  running = undefined;
  showRunning(false);
  if (reply instanceof Error) showCheckTrouble(reply.message);
  else if (reply.failed) showParts(reply);
  else showReport(reply);
  // An earlier program's report must not pass for this one's.
  if (reports.length === 0) part("report").replaceChildren();
  showAge();
}

function cancelCheck() {
  if (running) checker.stop(new Error("Stopped. What is shown here was found before that."));
}

/** Some browsers keep nothing for a page from disk. Then the program is lost on a reload. */
function keepDraft() {
  const values = Object.fromEntries(["source", "language", "problem"].map((id) => [id, part(id).value]));
  try {
    sessionStorage.setItem(DRAFT_KEY, JSON.stringify({ values, name: program.name }));
  } catch {
    // See above.
  }
}

/** @returns {{values: Record<string, string>, name: string}} */
function keptDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? "");
  } catch {
    return { values: {}, name: "" };
  }
}

/** Called whenever the tab is shown. Its first question also starts Python. */
export function showProgramTab() {
  wayOut?.focus({ preventScroll: true });
  wayOut = undefined;
  if (pageKind === "small" || preparing) return;
  const { values, name } = keptDraft();
  sourceBox.value ||= values.source ?? "";
  program.name = name;
  drawGutter();
  preparing = checker.ask("menus", {}).then(
    (menus) => {
      showParts(menus);
      for (const id of ["language", "problem"]) part(id).value = values[id] ?? "";
    },
    () => (preparing = undefined),
  );
}

/** @param {File | undefined} file */
export async function openProgram(file) {
  if (!file || pageKind === "small") return;
  if (file.size > MOST_SOURCE_BYTES) return showCheckTrouble("That file is too large for this page. Use the xoinc command.");
  cancelCheck();
  const reply = await checker.ask("text", {}, file).catch((/** @type {Error} */ reason) => reason);
  if (reply instanceof Error) return showCheckTrouble(reply.message);
  sourceBox.value = reply.text ?? "";
  sourceBox.scrollTop = 0;
  program.name = file.name;
  part("language").value = "";
  reports = [];
  for (const id of ["report", "check-trouble"]) part(id).replaceChildren();
  part("reveal").hidden = true;
  markLines([], "");
  showAge();
  keepDraft();
}

all(document, "[data-kinds]").forEach((piece) => (piece.hidden = !piece.dataset.kinds?.includes(pageKind)));

whenReplaced(sourceBox, () => (program.name = ""));
part("program").addEventListener("input", () => {
  keepDraft();
  showAge();
});
part("program").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) check();
});
part("report").addEventListener("click", ({ target }) => (wayOut = /** @type {HTMLElement} */ (target).closest("button")));
part("check").addEventListener("click", check);
part("cancel-check").addEventListener("click", cancelCheck);
part("open-program").addEventListener("click", () => part("program-file").click());
part("program-file").addEventListener("change", () => {
  openProgram(part("program-file").files?.[0]);
  part("program-file").value = "";
});
part("reveal").addEventListener("click", () => {
  const isRevealed = part("reveal").ariaPressed !== "true";
  part("reveal").ariaPressed = String(isRevealed);
  updateReport(reports[Number(isRevealed)]);
  one(part("report"), ".difference")?.scrollIntoView({ block: "nearest" });
});
