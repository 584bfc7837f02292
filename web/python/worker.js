// Starts Pyodide from the files that the page holds, and gives the core its `runPython`.

/* global loadPyodide, _createPyodideModule, PYODIDE_LOCK, PYTHON_MODULES */

/** CPython looks for a signal once in so many jumps and calls, and now and then from C. */
const STEPS_IN_A_LOOK = 50;
const SIGINT = 2;

/** The handler of one signal takes steps too, and must end before the next. */
const STEPS_BETWEEN_SIGNALS = 5_000;

const LOOKS_BETWEEN_CLOCKS = 256;
const ALIVE_EVERY_MS = 500;

let [stepsLeft, isOverdue, looks, aliveAt] = [Infinity, false, 0, -Infinity];

function sayAlive() {
  if (performance.now() - aliveAt < ALIVE_EVERY_MS) return;
  aliveAt = performance.now();
  postMessage({ isPythonAlive: true });
}

// Python reads this as if another thread could write a signal into it. A page from disk has no such
// memory, but counting the reads stops a loop at the same step on every computer.
const signals = {
  get 0() {
    stepsLeft -= STEPS_IN_A_LOOK;
    if (stepsLeft < 0) {
      [stepsLeft, isOverdue] = [STEPS_BETWEEN_SIGNALS, true];
      return SIGINT;
    }
    // A program that catches every signal falls silent, so that the page ends it.
    if (!isOverdue && ++looks % LOOKS_BETWEEN_CLOCKS === 0) sayAlive();
    return 0;
  },
  set 0(_) {},
};

self.startPython = async (unpacked) => {
  /** @param {URL} address Pyodide asks only for these two files. */
  const fetch = async (address) =>
    address.pathname.endsWith(".wasm")
      ? new Response(await unpacked("python-wasm"), { headers: { "Content-Type": "application/wasm" } })
      : new Response(await unpacked("python-library"));
  Object.assign(self, { fetch });
  // Pyodide would ask for a report of each stack overflow, which the page explains itself.
  console.error = () => {};
  const pyodide = await loadPyodide({
    createPyodideModule: _createPyodideModule,
    indexURL: "file:///",
    lockFileContents: PYODIDE_LOCK,
    jsglobals: {},
    stdout() {},
    stderr() {},
  });
  for (const [name, text] of Object.entries(PYTHON_MODULES)) pyodide.FS.writeFile(name, text);
  const answer = pyodide.pyimport("xoinc_page").answer;
  pyodide.setInterruptBuffer(signals);

  /** @param {number} steps */
  const allowSteps = (steps) => void ([stepsLeft, isOverdue] = [steps, false]);
  /** @param {string} job */
  const runPython = (job) => {
    sayAlive();
    try {
      return answer(job, allowSteps);
    } catch (error) {
      self.whyPythonDied =
        "Python in this browser could not go on, as can happen in very deep recursion. " +
        "That is no verdict: the xoinc command can judge the program.";
      throw error;
    }
  };
  Object.assign(self, { runPython });
};
