// What the build's scripts share. Each gets the installed tools' folder as its first argument.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";

// Deno's own report quotes the line at fault, which in a minified tool can be a megabyte long.
process.on("uncaughtException", (error) => {
  // A lab's request is refused after the lab has returned, so a crash would be laid on another.
  if (/Requires net access/.test(String(error))) return console.error("Labs have no network.");
  console.error(String(error));
  process.exit(1);
});

export const [modules, ...args] = process.argv.slice(2);

new Worker(new URL("orphan.js", import.meta.url), { workerData: process.ppid }).unref();

/** The whole of standard input. */
export const request = () => readFileSync(0);

/** Give a script's answer, and end it. @param {string | Uint8Array} answer */
export function finish(answer) {
  writeFileSync(1, answer);
  process.exit();
}

/** Load a package from the installed tools. */
export const tool = createRequire(join(modules, "tools.js"));

/** @param {object} options @returns {Promise<any>} */
export async function loadPyodide(options) {
  const home = join(modules, "pyodide");
  const pyodide = await import(pathToFileURL(join(home, "pyodide.mjs")).href);
  // Pyodide insists on a zipped library.
  return pyodide.loadPyodide({ indexURL: home, stdLibURL: join(modules, "empty.zip"), ...options });
}
