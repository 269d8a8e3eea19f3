// Boots Pyodide on a pack of files, and gives the value of the script among them.
import { unpack } from "../browser/python/archive.js";
import { Interpreter } from "../browser/python/interpreter.js";
import { finish, loadPyodide, request } from "./tools.js";

const files = Promise.resolve(unpack(new Uint8Array(request())));
const python = await Interpreter.start(loadPyodide, {
  files,
  onOpen() {},
  print: console.error,
});
finish(python.runScript());
