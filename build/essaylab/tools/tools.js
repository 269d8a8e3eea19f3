// What the build's Node scripts share. Each gets the installed tools' folder as its first argument.
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";

// Node's own report quotes the line at fault, which in a minified tool can be a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

new Worker(new URL("orphan.js", import.meta.url), { workerData: process.ppid }).unref();

export const [modules, ...args] = process.argv.slice(2);

/** Load a package from the installed tools. */
export const tool = createRequire(join(modules, "tools.js"));

/** @param {object} options @returns {Promise<any>} */
export async function loadPyodide(options) {
  const home = join(modules, "pyodide");
  const pyodide = await import(pathToFileURL(join(home, "pyodide.mjs")).href);
  return pyodide.loadPyodide({ indexURL: home, ...options });
}
