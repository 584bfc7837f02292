// Calls a JavaScript solution as LeetCode does, for each stack of the input.
//
// usage: driver.cjs FILE CALL, where CALL is the text of a function that takes the coins.

const fs = require("node:fs");
const vm = require("node:vm");
const { Worker, isMainThread, workerData } = require("node:worker_threads");

/** @type {(filename: string, call: string, input: string) => void} */
function drive(filename, call, input) {
  const code = `${fs.readFileSync(filename, "utf8")}\n;return ${call};`;
  const own = { exports: {} };
  const method = vm.compileFunction(code, ["require", "module", "exports"], { filename })(require, own, own.exports);
  // The results go to a file, so that the solution may print what it likes.
  const output = fs.openSync(process.env.OUTPUT_PATH ?? "", "w");
  const numbers = input.trim().split(/\s+/).map(Number);
  const first = "XOINC_COUNTS_GAMES" in process.env ? 1 : 0;
  for (let start = first; start < numbers.length; start += 1 + numbers[start]) {
    fs.writeSync(output, `${method(numbers.slice(start + 1, start + 1 + numbers[start]))}\n`);
  }
}

if (isMainThread) {
  // Only a worker can be given a large stack on every system.
  const job = [process.argv[2], process.argv[3], fs.readFileSync(0, "utf8")];
  new Worker(__filename, { workerData: job, resourceLimits: { stackSizeMb: 200 } }).on("error", (error) => {
    console.error(error);
    process.exitCode = 1;
  });
} else {
  drive(workerData[0], workerData[1], workerData[2]);
}
