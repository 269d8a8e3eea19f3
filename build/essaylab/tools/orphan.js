// Ends a script once the build that started it is gone, however that was ended. This runs in a
// thread of its own, since the script may be in an endless loop.
import { workerData as parent } from "node:worker_threads";

function orphaned() {
  try {
    process.kill(parent, 0); // sends nothing; on Windows, an orphan's `ppid` doesn't change
    return process.ppid !== parent;
  } catch {
    return true;
  }
}

setInterval(() => orphaned() && process.kill(process.pid, "SIGKILL"), 200);
