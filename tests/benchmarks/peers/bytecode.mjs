// Usage: deno run -A bytecode.mjs PYODIDE FOLDER ARCHIVE...
// Compiles the archives in place, inside Pyodide so that the bytecode is its version's.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, folder, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: runtime });
pyodide.mountNodeFS("/archives", folder);
pyodide.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
for (const name of archives) pyodide.globals.get("compile_archive")(`/archives/${name}`);
