// Boots Pyodide on a pack of files, and gives the value of the script among them.
import { unpack } from "../browser/python/archive.js";
import { Interpreter } from "../browser/python/interpreter.js";
import { finish, loadPyodide, request } from "./tools.js";

const files = request().then((pack) => unpack(new Uint8Array(pack)));
const { pyodide } = await Interpreter.start(loadPyodide, {
  files,
  onOpen() {},
  print: console.error,
});
finish(pyodide.runPython(pyodide.FS.readFile("/script.py", { encoding: "utf8" })));
