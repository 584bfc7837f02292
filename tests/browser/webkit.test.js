// The built web page, opened from disk in WebKit, which is Safari's engine. It needs a display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { APP } from "./app.js";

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

test("the page solves a stack and compares a table from disk", async () => {
  const env = { ...process.env, WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1" };
  const driver = spawn("WebKitWebDriver", [`--port=${PORT}`], { stdio: "ignore", env });
  try {
    await eventually(() => send("GET", "status"));
    const session = `session/${(await send("POST", "session", { capabilities: {} })).sessionId}`;
    const state = new URLSearchParams({ coins: "[1, 7, 2]", view: "table", table: "0 0 0\n0 2 2\n0 9 9\n0 8 10" });
    await send("POST", `${session}/url`, { url: `${APP}#${state}` });
    const script = "return document.body.ariaBusy === 'false' && document.querySelector('main').innerText";
    const shown = await eventually(() => send("POST", `${session}/execute/sync`, { script, args: [] }));
    await send("DELETE", session);
    assert.match(shown, /First player\s+8\s+Second player\s+2[^]*No cell is wrong/);
  } finally {
    driver.kill();
  }
});
