// The page's side of the worker: starting it, asking it, and giving up on it.
import { distrust, payload } from "../base/manifest.js";
import { decode } from "../base/wire.js";

const ANSWER_SECONDS = 10;
const BOOT_SECONDS = 60; // counted from the end of the download, which may take as long as it needs
const STAGES = ["decoder", "loader", "wasm", "stdlib", "numpy", "site"];
const TOGETHER = 3; // the first stages are fetched at once
// On file://, the theme soon puts a shim for its search in this one's place.
const RealWorker = globalThis.Worker;

/** A lab opened a file of the second pack. The next worker will have it. */
export class Missed extends Error {}

export class Runtime {
  /** Counts sessions. A new one knows nothing of what earlier ones were doing. */
  generation = 0;
  /** How much has been downloaded, from 0 to 1. */
  progress = 0;
  onprogress = () => {};
  /** @type {Promise<Worker> | null} */
  #worker = null;
  /** @type {object | null} The page whose labs the session holds. */
  #page = null;
  /** @type {(outcome: any) => void} */
  #settle = () => {};
  /** @type {{crashed: string} | null} */
  #crash = null;

  /** @param {boolean} whole whether to load the second pack from the start */
  constructor(whole) {
    this.whole = whole;
  }

  /** @param {object} page */
  serves(page) {
    return this.#page === page;
  }

  /** Begin to download and boot. @param {Record<string, string>} packs */
  start(packs) {
    this.#worker ??= this.#spawn(packs);
    this.#worker.catch(() => {}); // `open` reports it
    return this.#worker;
  }

  /** @param {Record<string, string>} packs */
  async #spawn(packs) {
    if (typeof WebAssembly !== "object") throw new Error("this browser has WebAssembly turned off");
    if (!packs.wasm) await new Promise(() => {}); // a first preview, which reloads once it has one
    const stages = this.whole ? [...STAGES, "rest"] : STAGES;
    const early = stages.slice(0, TOGETHER).map((stage) => payload(packs[stage]));
    Promise.allSettled(early); // a failure is met below
    // A blob: module worker fails on file:// in Chromium; a data: one works everywhere.
    const worker = new RealWorker(WORKER_URL, { type: "module" });
    this.#crash = null;
    worker.onmessage = ({ data }) => {
      if (data.crashed) this.#crash = data;
      this.#settle(data);
    };
    worker.onerror = (event) => {
      this.#crash = { crashed: event.message || "the browser refused to run its worker" };
      this.#settle(this.#crash);
    };
    worker.postMessage({ boot: { whole: this.whole } });
    try {
      // One after another, so that each stage runs while the next is on its way.
      for (const [done, stage] of stages.entries()) {
        worker.postMessage({ pack: await (early[done] ?? payload(packs[stage])) });
        this.progress = (done + 1) / (stages.length + 1);
        this.onprogress();
      }
    } catch (error) {
      worker.terminate();
      throw error;
    }
    return worker;
  }

  /** Make the session serve `page`. @param {{open: object}} page @param {Record<string, string>} packs */
  async open(page, packs) {
    this.#page = null;
    try {
      const [code] = await Promise.all([payload(packs.code), this.start(packs)]);
      await this.#exchange({ code, request: JSON.stringify({ open: page.open }) }, BOOT_SECONDS);
    } catch (error) {
      if (this.#crash) distrust(Object.values(packs));
      this.stop();
      throw error;
    }
    this.#page = page;
    this.generation += 1;
  }

  /** @param {Question} request */
  async ask(request) {
    const { json, blob } = await this.#exchange(
      { request: JSON.stringify(request) },
      ANSWER_SECONDS,
    );
    const reply = decode(json, blob);
    if (reply.error?.memory) this.stop(); // a WebAssembly heap never shrinks
    return reply;
  }

  /** @param {ToWorker} message @param {number} seconds */
  async #exchange(message, seconds) {
    const worker = await this.#worker;
    let timer;
    // A killed worker never answers and a looping one can't be told to stop, so both time out.
    /** @type {any} */
    const outcome =
      this.#crash ??
      (await new Promise((resolve) => {
        this.#settle = resolve;
        timer = setTimeout(resolve, 1000 * seconds, {
          crashed: `no answer came in ${seconds} seconds`,
        });
        worker?.postMessage(message);
      }));
    clearTimeout(timer);
    if ("json" in outcome) return outcome;
    this.stop();
    if (!outcome.missed) throw new Error(outcome.crashed);
    this.whole = true;
    throw new Missed();
  }

  stop() {
    this.#worker?.then(
      (worker) => {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
      },
      () => {},
    );
    this.#worker = this.#page = null;
    this.progress = 0;
  }
}
