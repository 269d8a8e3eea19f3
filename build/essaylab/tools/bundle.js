// Bundles the browser code, since file:// forbids module scripts. Prints {name: text} as JSON.
import { fileURLToPath } from "node:url";
import { finish, modules, tool } from "./tools.js";

/** @param {string} entry @param {Record<string, string>} define @returns {Promise<string>} */
async function bundle(entry, define = {}) {
  const { outputFiles } = await tool("esbuild").build({
    absWorkingDir: fileURLToPath(new URL("../browser", import.meta.url)),
    entryPoints: [entry],
    nodePaths: [modules],
    tsconfigRaw: { compilerOptions: { alwaysStrict: true } }, // not one that lies above essaylab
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

// The page's script carries the worker's, since file:// lets no worker be loaded.
const worker = `data:text/javascript;base64,${Buffer.from(await bundle("python/worker.js")).toString("base64")}`;
const bundles = {
  "main.js": await bundle("main.js", { WORKER_URL: JSON.stringify(worker) }),
  "service-worker.js": await bundle("service-worker.js"),
  "index.css": await bundle("styles/index.css"),
};
finish(JSON.stringify(bundles));
