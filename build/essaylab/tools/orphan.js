// Ends a script once the build that started it is gone, however that was ended. This runs in a
// thread of its own, since the script may be in an endless loop.
import process from "node:process";
import { workerData as parent } from "node:worker_threads";

setInterval(() => process.ppid === parent || process.kill(process.pid, "SIGKILL"), 200);
