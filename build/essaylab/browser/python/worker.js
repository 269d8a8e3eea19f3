// Boots Pyodide from packs that the page posts, then answers its requests.
// The worker comes from a data: URL and has no origin, so it can load nothing for itself.
import { decompress, initSync } from "brotli-dec-wasm/web";
import { fromBase64 } from "../base/wire.js";
import { unpack } from "./archive.js";
import { Interpreter } from "./interpreter.js";

const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...new Array(18).fill(0)]);

/** @type {Map<string, {promise: Promise<string>, resolve: (text: string) => void}>} */
const inbox = new Map();
/** @param {string} stage */
function slot(stage) {
  if (!inbox.has(stage)) {
    /** @type {any} */
    const entry = {};
    entry.promise = new Promise((resolve) => Object.assign(entry, { resolve }));
    inbox.set(stage, entry);
  }
  return /** @type {NonNullable<ReturnType<typeof inbox.get>>} */ (inbox.get(stage));
}

/** @param {string} stage */
async function received(stage) {
  const text = await slot(stage).promise;
  inbox.delete(stage);
  return fromBase64(text);
}

/** @param {string} stage */
const files = async (stage) => unpack(decompress(await received(stage)));

/** A blob is quicker, but WebKit can't read one without an origin. @param {any} bytes */
async function importBytes(bytes) {
  try {
    return await import(URL.createObjectURL(new Blob([bytes], { type: "text/javascript" })));
  } catch {
    const code = encodeURIComponent(new TextDecoder().decode(bytes));
    return import(`data:text/javascript;charset=utf-8,${code}`);
  }
}

/** The files that stayed in the second pack. Empty stand-ins let Python find them. */
let deferred = new Set();

/** @param {boolean} whole whether the second pack is coming */
async function boot(whole) {
  initSync({ module: await received("decoder") });
  const core = await files("wasm");
  // Pyodide's two requests are answered from memory. Its wasm compiles while its scripts load.
  const compiled = WebAssembly.compile(/** @type {any} */ (core.get("pyodide.asm.wasm")));
  self.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importBytes(core.get(name))),
  );
  const stdlib = files("stdlib");
  const starting = Interpreter.start(loadPyodide, {
    files: stdlib,
    // The page replaces this worker, so no module that saw an empty file is ever used.
    onOpen: (path) => deferred.has(path) && postMessage({ missed: path }),
    print: console.log,
    createPyodideModule,
    indexURL: "memory://pyodide/",
    lockFileContents: new TextDecoder().decode(core.get("lock.json")),
  });
  // Pyodide would hang on a damaged pack, so that failure is awaited here.
  const [python] = await Promise.all([starting, stdlib, compiled]);
  python.install(await files("numpy"));
  python.importNumpy();
  const site = await files("site");
  const names = JSON.parse(new TextDecoder().decode(site.get("/deferred.json")));
  const nothing = new Uint8Array();
  python.install(
    whole
      ? await files("rest")
      : new Map(names.map((/** @type {string} */ name) => [name, nothing])),
  );
  python.install(site);
  if (!whole) deferred = new Set(names);
  return python;
}

/** @type {Promise<Interpreter>} */
let booted;

/** @param {import("../types").ToWorker} message */
async function handle(message) {
  if ("stage" in message) return slot(message.stage).resolve(message.text);
  if ("boot" in message) {
    booted = boot(message.boot.whole);
    await booted;
    return;
  }
  const python = await booted;
  if (message.code) {
    python.clearProject();
    python.install(unpack(decompress(fromBase64(message.code))));
    python.startSession();
  }
  const answer = python.answer(message.request);
  postMessage(answer, { transfer: [answer.blob] });
}

self.onmessage = ({ data }) =>
  handle(data).catch((error) => postMessage({ crashed: String(error) }));
