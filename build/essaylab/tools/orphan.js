// Passes on standard input, which the build holds open, and so learns when the build is gone,
// however that was ended. This runs in a thread of its own, since the script may be in an endless loop.
import { readSync } from "node:fs";
import process from "node:process";
import { parentPort } from "node:worker_threads";

const chunk = new Uint8Array(2 ** 16);
try {
  for (let size = readSync(0, chunk); size; size = readSync(0, chunk)) {
    parentPort?.postMessage(chunk.slice(0, size));
  }
} finally {
  process.kill(process.pid, "SIGKILL");
}
