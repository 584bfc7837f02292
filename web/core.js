// Puts questions to the Rust core, which runs in a worker so that the page never waits for it.

import { one } from "../src/lesson/page/page.js";

/**
 * @typedef {object} Reply
 * @property {[id: string, html: string][]} parts
 * @property {[key: string, value: string][]} changes
 * @property {string | null} text
 * @property {import("../src/lesson/page/page.js").Turn[]} turns
 * @property {boolean} failed
 */

/** One byte more than the core takes, which is enough for it to refuse a text. */
const MOST_BYTES = (100 << 20) + 1;

export class Core {
  #source = URL.createObjectURL(new Blob([one(document, "#worker").textContent ?? ""], { type: "text/javascript" }));
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;
  #onProgress;

  /** @param {(done: number) => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  /** @type {(question: string, state: Record<string, string>, text?: Blob) => Promise<Reply>} */
  ask(question, state, text = new Blob()) {
    const id = ++this.#asked;
    /** @param {ArrayBuffer} bytes */
    const send = (bytes) => {
      if (this.#waiting.has(id)) (this.#worker ??= this.#start()).postMessage({ id, question, state, bytes }, [bytes]);
    };
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      // In WebKit, the worker of a page from disk may not read a Blob. So it is read here.
      text.slice(0, MOST_BYTES).arrayBuffer().then(send, reject);
    });
  }

  /**
   * Ends the work at once, and frees its memory. The core forgets its game.
   * @param {Error} reason What the open questions fail with.
   */
  stop(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiting.forEach(({ reject }) => reject(reason));
    this.#waiting.clear();
  }

  #start() {
    const worker = new Worker(this.#source);
    /** @param {string} detail */
    const giveUp = (detail) =>
      this.stop(new Error(`This browser could not finish. It may be short of memory, or too old. (${detail})`));
    worker.onerror = (event) => giveUp(event.message);
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.broken) giveUp(data.broken);
      if ("progress" in data) this.#onProgress(data.progress);
      this.#waiting.get(data.id)?.resolve(data.reply);
      this.#waiting.delete(data.id);
    };
    worker.postMessage(one(document, "#core").textContent);
    return worker;
  }
}
