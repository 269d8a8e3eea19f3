// Runs a Python script in stock Pyodide on a folder of archives, which it rewrites in place.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { args, loadPyodide } from "./tools.js";

const [script, optimize, work, ...wheels] = args;
// The date makes Python stamp bytecode with its source's hash, so that builds repeat exactly.
const env = { PYTHONOPTIMIZE: optimize, PYTHONHASHSEED: "0", SOURCE_DATE_EPOCH: "1000000000" };
const pyodide = await loadPyodide({ env });
for (const wheel of wheels.sort()) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip");
}
const names = readdirSync(work);
pyodide.FS.mkdir("/archives");
for (const name of names) pyodide.FS.writeFile(`/archives/${name}`, readFileSync(join(work, name)));
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exit(1);
}
for (const name of names) writeFileSync(join(work, name), pyodide.FS.readFile(`/archives/${name}`));
