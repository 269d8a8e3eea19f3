// Boots Pyodide from packs that the page posts, then answers its requests.
// The worker comes from a data: URL and has no origin, so it can load nothing for itself.
import { decompress, initSync } from "brotli-dec-wasm/web";
import { fromBase64 } from "../base/wire.js";
import { unpack } from "./archive.js";
import { Interpreter } from "./interpreter.js";

const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...new Array(18).fill(0)]);

// The packs, in the order that runtime.js posts them.
const { readable, writable } = new TransformStream();
const [arriving, arrived] = [writable.getWriter(), readable.getReader()];
const nextPack = async () => fromBase64((await arrived.read()).value);
const nextFiles = async () => unpack(decompress(await nextPack()));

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
  initSync({ module: await nextPack() });
  const loader = await nextFiles();
  const scripts = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importBytes(loader.get(name)));
  // Pyodide's scripts load while its wasm arrives, and its two requests are answered from memory.
  const [wasm] = (await nextFiles()).values();
  const compiled = WebAssembly.compile(/** @type {any} */ (wasm));
  self.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts);
  const stdlib = nextFiles();
  const starting = Interpreter.start(loadPyodide, {
    files: stdlib,
    // The page replaces this worker, so no module that saw an empty file is ever used.
    onOpen: (path) => deferred.has(path) && postMessage({ missed: path }),
    print: console.log,
    createPyodideModule,
    indexURL: "memory://pyodide/",
    lockFileContents: new TextDecoder().decode(loader.get("lock.json")),
  });
  // Pyodide would hang on a damaged pack, so that failure is awaited here.
  const [python] = await Promise.all([starting, stdlib, compiled]);
  python.install(await nextFiles());
  python.pyodide.pyimport("numpy");
  const site = await nextFiles();
  /** @type {string[]} */
  const names = JSON.parse(new TextDecoder().decode(site.get("/deferred.json")));
  const nothing = new Uint8Array();
  python.install(whole ? await nextFiles() : new Map(names.map((name) => [name, nothing])));
  python.install(site);
  if (!whole) deferred = new Set(names);
  return python;
}

/** @type {Promise<Interpreter>} */
let booted;

/** @param {ToWorker} message */
async function handle(message) {
  if ("pack" in message) return arriving.write(message.pack);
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
