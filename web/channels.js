// The two ways to reach the Rust core: in a worker of a single file, or in the command that serves the page.

import { one } from "../src/lesson/page/page.js";

/**
 * @typedef {object} Channel
 * @property {(question: Question) => void} send
 * @property {() => void} close Ends all its work at once.
 */

/** @typedef {{id: number, question: string, state: Record<string, string>, bytes: ArrayBuffer}} Question */

/**
 * One message of src/web/mod.rs with its question's id, or else why the channel is of no more use.
 * @typedef {object} Message
 * @property {number} [id]
 * @property {{done: number, stage: string}} [progress]
 * @property {import("./core.js").Reply} [partial]
 * @property {import("./core.js").Reply} [reply]
 * @property {string} [broken]
 */

export const pageKind = /** @type {"served" | "small" | "python"} */ (document.body.dataset.kind);

/** Python reports that it is alive many times a second, unless it is stuck in one huge step. */
const MOST_SILENCE_MS = 10_000;

/** @type {(hasPython: boolean, hear: (message: Message) => void) => Channel} */
export const openChannel = (hasPython, hear) => (pageKind === "served" ? toCommand(hear) : toWorker(hasPython, hear));

/** @type {(hasPython: boolean, hear: (message: Message) => void) => Channel} */
function toWorker(hasPython, hear) {
  /** @type {(id: string) => string} */
  const embedded = (id) => one(document, `#${id}`).textContent ?? "";
  const scripts = (hasPython ? ["worker", "python-worker"] : ["worker"]).map(embedded);
  const worker = new Worker(URL.createObjectURL(new Blob(scripts, { type: "text/javascript" })));
  let [isWatched, silence] = [false, 0];
  /** @param {string} detail */
  const giveUp = (detail) =>
    hear({ broken: `This browser could not finish. It may be short of memory, or too old. (${detail})` });
  const stuck =
    "The program was stuck, in an endless loop or in one huge step, so this page has stopped it. " +
    "That is no verdict: the xoinc command can judge it.";
  worker.onerror = (event) => giveUp(event.message);
  worker.onmessage = ({ data }) => {
    clearTimeout(silence);
    isWatched = data.reply ? false : isWatched || data.isPythonAlive;
    if (isWatched) silence = setTimeout(() => hear({ broken: stuck }), MOST_SILENCE_MS);
    if (data.error) giveUp(data.error);
    else hear(data);
  };
  const files = hasPython ? ["core", "python-wasm", "python-library"] : ["core"];
  worker.postMessage({ files: Object.fromEntries(files.map((id) => [id, embedded(id)])) });
  return {
    send: (question) => worker.postMessage(question, [question.bytes]),
    close() {
      clearTimeout(silence);
      worker.terminate();
    },
  };
}

/** @type {(hear: (message: Message) => void) => Channel} src/cli/page/server.rs is the other end. */
function toCommand(hear) {
  const [closing, desk] = [new AbortController(), crypto.randomUUID()];
  const gone = "The xoinc command does not answer. If it has ended, run xoinc page again and use its new address.";
  /** @param {Question} asked */
  const ask = async ({ id, question, state, bytes }) => {
    const body = new Blob([JSON.stringify(state), "\n", bytes]);
    const response = await fetch(`${question}?${desk}`, { method: "POST", body, signal: closing.signal });
    if (!response.ok || !response.body) return hear({ broken: await response.text() });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let [unfinished, hasReply] = ["", false];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      const lines = (unfinished + piece.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const message of lines.map((line) => JSON.parse(line))) {
        hasReply ||= "reply" in message;
        hear({ ...message, id });
      }
    }
    if (!hasReply) hear({ broken: gone });
  };
  return { send: (question) => ask(question).catch(() => hear({ broken: gone })), close: () => closing.abort() };
}
