// Shares the one Python among a page's labs: new input first, then long runs in turn, then whatever
// will make later answers quicker.

import { LAST_GOOD } from "../base/lab.js";
import { Missed } from "../python/runtime.js";

// In milliseconds:
const QUICK = 300; // the longest that a rehearsal may keep an input waiting
const WARM = 500; // the work after which the browser has compiled most of what a lab uses
const LEAST = 25; // what any run counts as
const LULL = 400; // after an answer, while the reader may well go on

/** Requests from every page take turns, since a page can be left while its request is out. */
let turn = Promise.resolve();

export class Scheduler {
  /** @type {Lab[]} */
  labs = [];
  /** Why Python can't start, if it can't. */
  failure = "";
  closed = false;
  /** Called when Python has nothing left to do, or has failed to start. */
  onquiet = () => {};
  #working = false;
  /** @type {{request: Question, reply: Promise<Reply>} | undefined} */
  #early;
  /** @type {Map<Lab, number>} The work that each lab has done, once it has run. */
  #practice = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #lull;

  /**
   * @param {import("../python/runtime.js").Runtime} runtime
   * @param {PageData} page @param {Record<string, string>} packs
   */
  constructor(runtime, page, packs) {
    this.runtime = runtime;
    this.page = page;
    this.packs = packs;
    runtime.onprogress = () => this.#tell();
  }

  get live() {
    return this.runtime.serves(this.page);
  }

  /** Get to work. After a failed start, this is what tries again. */
  wake() {
    if (this.#working) return;
    this.#working = true;
    turn = turn.then(() => this.#work()).catch(reportError);
  }

  async #work() {
    try {
      while (!this.closed && (this.live || (await this.#open()))) {
        const waiting = this.labs.filter((lab) => lab.busy);
        const lab = waiting.find((each) => !each.running) ?? waiting[0];
        const pressed = this.labs.find((each) => each.expected);
        const next = !this.#lull && this.labs.find((each) => this.#cold(each));
        if (lab) await this.#step(lab);
        else if (pressed) await this.#anticipate(pressed);
        else if (next) await this.#warm(next);
        else break;
      }
    } finally {
      this.#working = false;
    }
    if (!this.closed) this.onquiet();
  }

  /** @returns {Promise<boolean>} */
  async #open() {
    this.failure = "";
    this.#early = undefined;
    this.#tell();
    try {
      await this.runtime.open(this.page, this.packs);
    } catch (error) {
      if (error instanceof Missed) return this.#open();
      this.failure = `Python couldn't start: ${/** @type {Error} */ (error).message.replace(/\.?\s*$/, ".")}`;
    }
    this.#tell();
    return !this.failure;
  }

  /** @param {Lab} lab */
  async #step(lab) {
    this.labs = [...this.labs.filter((each) => each !== lab), lab];
    let reply;
    try {
      reply = await this.#ask(lab.request(this.runtime.generation));
    } catch (error) {
      if (error instanceof Missed) return;
      this.#count(lab);
      lab.fail(`Python was restarted: ${/** @type {Error} */ (error).message}. ${LAST_GOOD}`);
      return lab.emit();
    }
    if (this.closed) return;
    this.#count(lab, reply.work);
    clearTimeout(this.#lull);
    this.#lull = setTimeout(() => {
      this.#lull = undefined;
      if (this.live) this.wake();
    }, LULL);
    lab.receive(reply);
  }

  /** A click lasts about a tenth of a second, in which Python can work out its answer. @param {Lab} lab */
  async #anticipate(lab) {
    const request = lab.requestFor(lab.expected);
    lab.expected = undefined;
    const reply = this.#ask(request);
    await reply.catch(() => {});
    this.#early = { request, reply };
    // At once, so that a request that killed Python isn't put to the next one too.
    if (!this.live && lab.queue.length === 1 && lab.queue[0].action === request.input?.action)
      await this.#step(lab);
  }

  /** An early reply serves only if its very request comes next. @param {Question} request */
  #ask(request) {
    const early = this.#early;
    this.#early = undefined;
    if (early && JSON.stringify(early.request) === JSON.stringify(request)) return early.reply;
    return this.runtime.ask({ ...request, unseen: early?.request.lab });
  }

  /** @param {Lab} lab */
  #cold(lab) {
    return lab.near && !lab.data.long && !lab.fault && (this.#practice.get(lab) ?? 0) < WARM;
  }

  /** A lab that was ever slow, or failed, isn't run unasked. @param {Lab} lab */
  #count(lab, ms = Infinity) {
    const done = this.#practice.get(lab) ?? 0;
    this.#practice.set(lab, ms < QUICK ? done + Math.max(ms, LEAST) : WARM);
  }

  /**
   * Import and run a lab, so that its first answer is quick. If that was quick, rehearse it too,
   * since the browser compiles much of numpy only after several runs.
   * @param {Lab} lab
   */
  async #warm(lab) {
    const rehearse = this.#practice.has(lab);
    const request = { ...lab.requestFor(undefined), rehearse };
    // A rehearsal leaves no trace, so an early reply outlasts it.
    const asked = rehearse ? this.runtime.ask(request) : this.#ask(request);
    const reply = await asked.catch(() => null);
    this.#count(lab, rehearse ? reply?.ms : reply?.work);
    if (reply && !rehearse && !this.closed) lab.show(reply);
  }

  #tell() {
    for (const lab of this.closed ? [] : this.labs) {
      lab.stranded = Boolean(this.failure);
      lab.emit();
    }
  }
}
