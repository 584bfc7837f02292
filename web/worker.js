// Runs the core away from the page. The first message is the core, and each later one a question.

/* global wasm_bindgen */

const REPORT_EVERY_MS = 100;
let reportedAt = 0;

Object.assign(self, {
  /** @param {number} progress */
  reportProgress(progress) {
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = performance.now();
    postMessage({ progress });
  },
});

/** @param {string} base64 */
async function openDesk(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const packed = new ReadableStream({
    start(stream) {
      stream.enqueue(bytes);
      stream.close();
    },
  });
  const unpacked = new Response(packed.pipeThrough(new DecompressionStream("deflate")));
  await wasm_bindgen({ module_or_path: await unpacked.arrayBuffer() });
  return new wasm_bindgen.Desk();
}

/** @type {ReturnType<typeof openDesk> | undefined} */
let opening;

onmessage = async ({ data }) => {
  opening ??= openDesk(data);
  try {
    const desk = await opening;
    if (typeof data === "string") return;
    const bytes = new Uint8Array(data.bytes);
    postMessage({ id: data.id, reply: JSON.parse(desk.answer(data.question, JSON.stringify(data.state), bytes)) });
  } catch (error) {
    postMessage({ broken: String(error) });
  }
};
