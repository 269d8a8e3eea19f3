// One lab's state on the page: its parameters, its latest results, and inputs waiting for Python.

import { Undo } from "./undo.js";
import { decode, fromBase64 } from "./wire.js";

const [PAINTED, BLINK] = [35, 300]; // ms
const GROUPS = /** @type {const} */ (["controls", "texts", "values", "tables", "sources"]);

/** Inputs with the same key overwrite the same thing, so only the later one matters. @param {Input} input */
function overwrites(input) {
  if (input.reset) return "all";
  const values = input.set ?? input.move;
  if (values) return `${input.set ? "set" : "move"} ${Object.keys(values)}`;
  return input.to ? `to ${input.points} ${input.index}` : null;
}

export class Lab {
  /** @type {Record<string, string>} The parameters that are off their defaults. */
  state = {};
  /** @type {Input[]} An input stays here until Python has applied it, so a restart loses none. */
  queue = [];
  /** @type {Record<string, string>} */
  problems = {};
  message = "";
  fault = "";
  /** @type {Reply["running"]} */
  running;
  progress = 0;
  /** @type {Element | null} Where the reader last acted. */
  origin = null;
  /** The results have been out of date for longer than a blink, so views fade them. */
  late = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #lateTimer;
  /** A field holds text that it will send once the reader pauses. */
  typing = false;
  /** Python has failed to start, so no input is on its way to being applied. */
  stranded = false;
  /** @type {(() => void)[]} */
  #waiting = [];
  near = false;
  undo = new Undo();
  /** Whether the results are still those that the page came with. */
  unanswered = true;
  /** @type {Input | undefined} What the reader will send on releasing the button that is down. */
  expected;
  /** @type {[view: Element | null, hear: (news: Reply) => void][]} */
  #listeners = [];
  /** @type {(() => void)[]} Results that views out of sight get once the others have painted. */
  #held = [];
  /** The results aren't yet those of `state`. */
  #behind = false;
  /** @type {Input | undefined} */
  #sent;
  /** @type {Input | undefined} */
  #lost;
  #generation = 0;

  /** @param {string} name @param {LabData} data @param {() => void} wake */
  constructor(name, data, wake) {
    this.name = name;
    this.data = data;
    this.wake = wake;
    this.frame = /** @type {Frame} */ (decode(data.frame, fromBase64(data.frame.blob).buffer));
  }

  /** @param {Element | null} view the root that `hear` keeps current, if any @param {(news: Reply) => void} hear */
  listen(view, hear) {
    this.#listeners.push([view, hear]);
  }

  /** A label for where only text can go. @param {string} label */
  spell(label) {
    return Object.entries(this.data.tex).reduce(
      (text, [tex, [plain]]) => text.replaceAll(tex, () => plain),
      label,
    );
  }

  get busy() {
    return this.queue.length > 0 || this.#behind;
  }

  /** The values that the reader has set and Python hasn't yet confirmed. @returns {Record<string, string>} */
  get pending() {
    const sinceReset = this.queue.slice(
      Math.max(
        0,
        this.queue.findLastIndex((input) => input.reset),
      ),
    );
    return Object.assign({}, ...sinceReset.map((input) => input.set));
  }

  /** Whether its first frame may be the wrong one to show. */
  get moved() {
    return this.busy || Boolean(this.fault) || Object.keys(this.state).length > 0;
  }

  /** What a part of a sentence shows: in a story, that is its step's. @param {Element} root @returns {Words} */
  wordsAt(root) {
    const step = root.closest(".el-step:not([data-followed])");
    return (step && this.data.steps[step.id]) ?? this.frame;
  }

  /** The state as far as the page can know it. */
  get wanted() {
    return { ...(this.queue.some((input) => input.reset) ? {} : this.state), ...this.pending };
  }

  /** Resolves once the state holds all that the reader has done, or never will. @returns {Promise<void>} */
  applied() {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#release();
    });
  }

  #release() {
    if (this.typing || (this.queue.length && !this.stranded)) return;
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  /** Go on with the input that an earlier copy of this lab had waiting. @param {Lab} old */
  takeOver({ state, queue }) {
    if (!queue.length) return;
    [this.state, this.queue] = [state, [...queue]];
    this.emit();
  }

  /** @param {Input} input @param {Element | null} origin */
  send(input, origin) {
    const last = this.queue.at(-1);
    const key = overwrites(input);
    if (key && last && last !== this.#sent && overwrites(last) === key) this.queue.pop();
    this.queue.push(input);
    this.expected = undefined;
    Object.assign(this, { origin, problems: {}, message: "" });
    this.wake();
    this.emit();
  }

  /** @param {Input} input */
  expect(input) {
    if (this.busy) return;
    this.expected = input;
    this.wake();
  }

  /** Bring back the points that were discarded. @param {Element} origin */
  restore(origin) {
    if (this.undo.state) this.send({ reset: true, undo: true, set: this.undo.state }, origin);
  }

  /** @param {Element} origin */
  retry(origin) {
    this.send(this.#lost ?? {}, origin);
  }

  /** The next thing to ask of the session numbered `generation`. @param {number} generation @returns {Question} */
  request(generation) {
    const known = generation === this.#generation;
    this.#generation = generation;
    // New input cuts a run short, but not an action, whose outcome later inputs build on.
    if (known && this.running && (this.running === "action" || !this.queue.length)) {
      return { lab: this.name, resume: true };
    }
    const input = this.queue[0];
    this.#sent = input;
    return this.requestFor(input, this.queue.length <= 1 || "data" in input);
  }

  /** @param {Input | undefined} input @returns {Question} */
  requestFor(input, compute = true) {
    return { lab: this.name, state: this.state, input, compute, wants: this.data.wants };
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#catchUp(); // while the lab is still busy, or older results would pass for these
    const stopped = !this.busy;
    if (reply.state && !stopped) {
      const applied = this.#take();
      for (const name of Object.keys(applied?.set ?? {})) delete this.problems[name];
      Object.assign(this.problems, reply.problems);
      if (applied) this.undo.note(applied, this.state, reply);
      this.state = reply.state;
      this.#behind = true;
    } else delete reply.controls;
    if (!stopped) {
      this.running = reply.running;
      this.progress = reply.progress ?? 0;
      this.message = reply.message ?? this.message;
      if (reply.fresh) [this.fault, this.#behind, this.#lost] = ["", false, undefined];
      this.unanswered &&= !reply.fresh;
      if (reply.error) this.fail(explain(reply.error));
    }
    this.show(reply);
  }

  /** @param {Reply} reply */
  show(reply) {
    for (const group of GROUPS) Object.assign(this.frame[group], reply[group]);
    this.emit(reply);
  }

  #take() {
    const input = this.#sent && this.queue.shift();
    this.#sent = undefined;
    return input;
  }

  /** Give up on the current request. Nothing is retried until the reader acts. @param {string} fault */
  fail(fault) {
    this.#lost = this.#take();
    this.#behind = false;
    this.running = undefined;
    this.fault = fault;
  }

  stop() {
    // An action changes nothing until it ends.
    const right = this.running === "action" && !this.#behind;
    const fault = right
      ? this.fault
      : "Stopped: these results are partial, or from earlier settings.";
    this.fail(fault);
    this.message = right ? "Stopped." : "";
    this.queue = [];
    this.emit();
  }

  /** @param {Reply} news */
  emit(news = {}) {
    const outdated =
      this.busy && (this.running !== "action" || this.queue.length > 1 || this.#behind);
    if (!outdated || news.fresh) {
      clearTimeout(this.#lateTimer);
      [this.late, this.#lateTimer] = [false, undefined];
    }
    if (outdated) {
      this.#lateTimer ??= setTimeout(() => {
        this.late = true;
        this.emit();
      }, BLINK);
    }
    this.#catchUp();
    for (const [view, hear] of this.#listeners) {
      if (news.fresh && view?.hasAttribute("data-away")) this.#held.push(() => hear(news));
      else hear(news);
    }
    if (this.#held.length) setTimeout(this.#catchUp, PAINTED);
    this.#release();
  }

  #catchUp = () => {
    for (const tell of this.#held.splice(0)) tell();
  };
}

export const LAST_GOOD = "These are the last good results.";

/** @param {NonNullable<Reply["error"]>} error */
function explain({ message, trace, memory }) {
  if (memory)
    return `These settings need more than the 1 GB of memory that labs may use. ${LAST_GOOD}`;
  const place = trace.at(-1)?.join(", line ");
  return `This lab failed${place ? ` in ${place}` : ""}: ${message.replace(/\.$/, "")}. ${LAST_GOOD}`;
}
