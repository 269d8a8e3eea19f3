// Serves project/engine.py: one JSON message a line in, one JSON answer a line out.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { unpack } from "../browser/python/archive.js";
import { Interpreter } from "../browser/python/interpreter.js";
import { args as libraries, loadPyodide } from "./tools.js";

/** @type {Record<string, Set<string>>} */
const opened = { stdlib: new Set(), numpy: new Set(), site: new Set() };
let stage = "stdlib";
let quiet = false;
const library = new Map(
  libraries.flatMap((folder) => [
    ...unpack(new Uint8Array(readFileSync(join(folder, "files.pack")))),
  ]),
);
const python = await Interpreter.start(loadPyodide, {
  files: Promise.resolve(library),
  onOpen: (path) => library.has(path) && opened[stage].add(path),
  print: (line) => quiet || console.error(line),
});
stage = "numpy";
python.pyodide.pyimport("numpy");
stage = "site";

// A browser's stack ends at a depth that depends on the browser and on what it has compiled so far.
// Python's own measure of recursion through C never varies, so a build has that stop sooner.
const STACK_BYTES = 110 * 1024;
const wasm = python.pyodide._module;
const bottom = wasm._emscripten_stack_get_base() - STACK_BYTES;
if (wasm._PyUnstable_ThreadState_SetStackProtection(wasm._PyThreadState_Get(), bottom, STACK_BYTES))
  throw new Error("Python refused a limit on its stack");

const { now } = Date;
const LATER = Date.UTC(1981, 4, 18, 7, 13, 29, 411); // changes every field of a date

/** Show a lab the true time in UTC or, to learn whether it looks, another. @param {boolean} elsewhen */
function setClock(elsewhen) {
  Date.now = elsewhen ? () => now() + LATER : now;
  process.env.TZ = elsewhen ? "Pacific/Chatham" : "UTC";
}

/** @param {any} message */
function answer(message) {
  quiet = Boolean(message.quiet);
  setClock(Boolean(message.elsewhen));
  if (message.clear) python.clearProject();
  if (message.files) {
    const files = Object.entries(/** @type {Record<string, string>} */ (message.files));
    python.install(
      new Map(files.map(([path, text]) => [path, new Uint8Array(Buffer.from(text, "base64"))])),
    );
  }
  if (message.start) python.startSession();
  if (message.opened) {
    return Object.fromEntries(Object.entries(opened).map(([name, set]) => [name, [...set].sort()]));
  }
  if (message.script) return python.runScript();
  if (message.request) {
    const { json, blob } = python.answer(message.request);
    return [json, Buffer.from(blob).toString("base64")];
  }
  return null;
}

for await (const line of createInterface({ input: process.stdin })) {
  writeFileSync(1, `${JSON.stringify(answer(JSON.parse(line)))}\n`);
}
