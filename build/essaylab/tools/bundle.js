// Bundles the browser code, since file:// forbids module scripts. Prints {name: text} as JSON.
import { fileURLToPath } from "node:url";
import { modules, tool } from "./tools.js";

/** @param {string} entry @param {Record<string, string>} define @returns {string} */
function bundle(entry, define = {}) {
  const { outputFiles } = tool("esbuild").buildSync({
    absWorkingDir: fileURLToPath(new URL("../browser", import.meta.url)),
    entryPoints: [entry],
    nodePaths: [modules],
    define,
    write: false,
    bundle: true,
    minify: true,
    format: "iife",
    target: ["es2022", "safari16.5"],
    logLevel: "error",
  });
  return outputFiles[0].text;
}

// The page's script carries the worker's, so that the worker starts before the page is read.
const worker = `data:text/javascript;base64,${Buffer.from(bundle("python/worker.js")).toString("base64")}`;
const bundles = {
  "main.js": bundle("main.js", { WORKER_URL: JSON.stringify(worker) }),
  "service-worker.js": bundle("service-worker.js"),
  "index.css": bundle("styles/index.css"),
};
process.stdout.write(JSON.stringify(bundles));
