// Pyodide with essaylab's session in it. The reader's worker and the build both use this.

const MOST_MEMORY = 2 ** 30;
const WASM_PAGE = 2 ** 16;

/** Without a cap, a huge allocation can take 4 GB before Python sees a MemoryError. */
function capMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY)
      throw new RangeError("Memory cap");
    return grow.call(this, pages);
  };
}

/** @param {any} FS @param {Map<string, Uint8Array>} files */
function write(FS, files) {
  const folders = new Map();
  for (const [path, bytes] of files) {
    const cut = path.lastIndexOf("/");
    const [folder, name] = [path.slice(0, cut) || "/", path.slice(cut + 1)];
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, new Set(FS.readdir(folder)));
    }
    if (folders.get(folder).has(name)) FS.unlink(path);
    // The last argument lets the file system keep `bytes` without copying them.
    FS.createDataFile(folder, name, bytes.length ? bytes : null, true, true, true);
  }
}

export class Interpreter {
  /** @param {any} pyodide */
  constructor(pyodide) {
    this.pyodide = pyodide;
    /** @type {any} */
    this.session = null;
  }

  /**
   * @param {(options: object) => Promise<any>} load Pyodide's `loadPyodide`
   * @param {{files: Promise<Map<string, Uint8Array>>, onOpen: (path: string) => unknown,
   *   print: (line: string) => void, [option: string]: unknown}} options
   */
  static async start(load, { files, onOpen, print, ...options }) {
    capMemory();
    const pyodide = await load({
      ...options,
      // The library is plain files, not a zip, so that later packs can add to its packages.
      env: { PYTHONPATH: "/lib/python3.14", PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
      stdin: () => null,
      stdout: print,
      stderr: print,
      async fsInit(/** @type {any} */ FS) {
        write(FS, await files);
        const { open } = FS;
        FS.open = (/** @type {any} */ path, /** @type {any} */ flags, /** @type {any} */ mode) => {
          // Creating a file opens its node, not its path.
          if (typeof path === "string") onOpen(path);
          return open(path, flags, mode);
        };
      },
    });
    return new Interpreter(pyodide);
  }

  /** @param {Map<string, Uint8Array>} files */
  install(files) {
    write(this.pyodide.FS, files);
    // Not importlib.invalidate_caches, which imports importlib.metadata and all of email.
    this.pyodide.pyimport("sys").path_importer_cache.clear();
  }

  /** @param {string} folder */
  clearProject(folder = "/project") {
    const { FS } = this.pyodide;
    FS.mkdirTree(folder);
    for (const name of FS.readdir(folder)) {
      if (name === "." || name === "..") continue;
      const path = `${folder}/${name}`;
      if (FS.isDir(FS.stat(path).mode)) this.clearProject(path);
      else FS.unlink(path);
    }
  }

  /** @returns {string} */
  runScript() {
    return this.pyodide.runPython(this.pyodide.FS.readFile("/script.py", { encoding: "utf8" }));
  }

  startSession() {
    if (this.session) return;
    this.session = this.pyodide.pyimport("essaylab.session.session").Session().answer;
    this.pyodide.pyimport("gc").freeze(); // so that no update pays to scan the libraries for garbage
  }

  /** @param {string} request @returns {{json: string, blob: ArrayBuffer}} */
  answer(request) {
    const pair = this.session(request);
    const bytes = pair.get(1);
    const view = bytes.getBuffer("u8");
    const answer = { json: pair.get(0), blob: view.data.slice().buffer };
    view.release();
    bytes.destroy();
    pair.destroy();
    return answer;
  }
}
