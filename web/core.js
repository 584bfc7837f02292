// Puts questions to the Rust core, which works elsewhere so that the page never waits for it.

import { openChannel } from "./channels.js";

/**
 * @typedef {object} Reply
 * @property {[id: string, html: string][]} parts
 * @property {[key: string, value: string][]} changes
 * @property {string | null} text
 * @property {number[]} lines
 * @property {import("../src/lesson/page/page.js").Turn[]} turns
 * @property {string | null} revealed
 * @property {boolean} failed
 */

/** One byte more than the core takes, which is enough for it to refuse a text. */
const MOST_BYTES = (100 << 20) + 1;

/** @type {(id: string) => HTMLInputElement} */
export const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {Reply} reply The core escapes all text, so this is markup of our own. */
export const showParts = ({ parts }) => parts.forEach(([id, html]) => (part(id).innerHTML = html));

export class Core {
  /** @type {import("./channels.js").Channel | undefined} */
  #channel;
  /** @type {Map<number | undefined, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;
  #options;

  /**
   * @param {object} options
   * @param {(done: number, stage: string) => void} options.onProgress
   * @param {(reply: Reply) => void} [options.onPartial]
   * @param {boolean} [options.hasPython]
   */
  constructor(options) {
    this.#options = options;
  }

  /** @type {(question: string, state: Record<string, string>, text?: Blob) => Promise<Reply>} */
  ask(question, state, text = new Blob()) {
    const id = ++this.#asked;
    /** @param {ArrayBuffer} bytes */
    const send = (bytes) => {
      if (this.#waiting.has(id)) (this.#channel ??= this.#open()).send({ id, question, state, bytes });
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
    this.#channel?.close();
    this.#channel = undefined;
    this.#waiting.forEach(({ reject }) => reject(reason));
    this.#waiting.clear();
  }

  #open() {
    const { onProgress, onPartial, hasPython = false } = this.#options;
    const channel = openChannel(hasPython, ({ id, progress, partial, reply, broken }) => {
      if (channel !== this.#channel) return;
      if (broken) this.stop(new Error(broken));
      if (progress) onProgress(progress.done, progress.stage);
      if (partial) onPartial?.(partial);
      if (reply) {
        this.#waiting.get(id)?.resolve(reply);
        this.#waiting.delete(id);
      }
    });
    return channel;
  }
}
