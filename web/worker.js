// Runs the core away from the page. The first message has the packed files, and each later one a question.

/* global wasm_bindgen */

const REPORT_EVERY_MS = 100;
let [reportedAt, questionId] = [0, 0];

Object.assign(self, {
  /** @type {(done: number, stage: string) => void} */
  reportProgress(done, stage) {
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = performance.now();
    postMessage({ progress: { done, stage } });
  },
  /** @param {string} json */
  sendMessage: (json) => postMessage({ ...JSON.parse(json), id: questionId }),
});

/** @type {(base64: string) => Promise<ArrayBuffer>} */
function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const packed = new ReadableStream({
    start(stream) {
      stream.enqueue(bytes);
      stream.close();
    },
  });
  return new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** @param {Record<string, string>} files */
async function openDesk(files) {
  await wasm_bindgen({ module_or_path: await unpack(files.core) });
  return new wasm_bindgen.WasmDesk();
}

/** @type {{desk: ReturnType<typeof openDesk>, python?: Promise<void>}} */
let opening;

onmessage = async ({ data }) => {
  try {
    if (data.files) {
      opening = { desk: openDesk(data.files), python: self.startPython?.((id) => unpack(data.files[id])) };
      return;
    }
    const desk = await opening.desk;
    if (data.question === "check") await opening.python?.then(() => postMessage({ isPythonAlive: true }));
    questionId = data.id;
    desk.answer(data.question, JSON.stringify(data.state), new Uint8Array(data.bytes));
  } catch (error) {
    postMessage(self.whyPythonDied ? { broken: self.whyPythonDied } : { error: String(error) });
  }
};
