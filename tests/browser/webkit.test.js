// The web page, from disk and from the command, in WebKit, which is Safari's engine. It needs a display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { APP, PYTHON_APP } from "./app.js";
import { serve } from "./harness.js";
import { RIGHT, WRONG } from "./programs.js";

const PORT = 20_000 + (process.pid % 10_000);

/** @type {(method: string, path: string, body?: object) => Promise<any>} Sends a WebDriver command. */
async function send(method, path, body) {
  const response = await fetch(`http://127.0.0.1:${PORT}/${path}`, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, JSON.stringify(value));
  return value;
}

/** @type {(attempt: () => Promise<any>) => Promise<any>} Tries until there is a result. */
async function eventually(attempt) {
  for (let tries = 0; tries < 300; tries++) {
    const result = await attempt().catch(() => undefined);
    if (result) return result;
    await pause(200);
  }
  return attempt();
}

const env = { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" };
const driver = spawn("WebKitWebDriver", [`--port=${PORT}`], { stdio: "ignore", env });
await eventually(() => send("GET", "status"));
const session = `session/${(await send("POST", "session", { capabilities: {} })).sessionId}`;
const served = await serve();
after(() => send("DELETE", session).finally(() => driver.kill()));

/** @type {(script: string, ...args: string[]) => Promise<any>} */
const run = (script, ...args) => send("POST", `${session}/execute/sync`, { script, args });

/** @type {(condition: string) => Promise<string>} All that the page says once the condition holds. */
const textWhen = (condition) => eventually(() => run(`return ${condition} && document.querySelector('main').innerText`));

/** @type {(source: string) => Promise<string>} */
async function check(source) {
  await run("document.querySelector('#source').value = arguments[0]; document.querySelector('#check').click()", source);
  return textWhen("document.querySelector('#program').dataset.running === 'false'");
}

test("the page solves a stack and compares a table from disk", async () => {
  const state = new URLSearchParams({ coins: "[1, 7, 2]", view: "table", table: "0 0 0\n0 2 2\n0 9 9\n0 8 10" });
  await send("POST", `${session}/url`, { url: `${APP}#${state}` });
  assert.match(await textWhen("document.body.ariaBusy === 'false'"), /First player\s+8\s+Second player\s+2[^]*No cell is wrong/);
});

test("the served page checks a program", async () => {
  await send("POST", `${session}/url`, { url: served });
  assert.match(await check(RIGHT.replace("best(0, 1)", "best(0, 2)")), /WA on test[^]*probably on line 16/);
});

test("the file that holds Python checks programs, and outlives an endless one", async () => {
  await send("POST", `${session}/url`, { url: PYTHON_APP });
  assert.match(await check(WRONG), /WA on test[^]*stone-game-2-rule[^]*probably on line 14/);
  assert.match(await check("while True: pass"), /No verdict/);
  assert.match(await check(RIGHT), /AC: the right answer/);
});
