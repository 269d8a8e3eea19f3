// When a figure paints. Bokeh would wait out a timer and then a frame, which drops every other
// frame of a drag and leaves a figure one frame behind its text.

const LULL = 400;

/** Paints as soon as the data are in or, out of sight, once the reader pauses or scrolls. */
export class Painter {
  /** @type {Set<() => void>} */
  #waiting = new Set();
  #seen = true;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #frame = 0;
  #observer = new IntersectionObserver((entries) => {
    this.#seen = Boolean(entries.at(-1)?.isIntersecting);
    if (this.#seen) this.flush();
  });
  #stopped = new AbortController();

  /** @param {Element} element */
  constructor(element) {
    this.#observer.observe(element);
    addEventListener("scroll", () => this.flush(), { signal: this.#stopped.signal });
  }

  /** @param {() => void} paint */
  request(paint) {
    const first = this.#waiting.size === 0;
    this.#waiting.add(paint);
    if (this.#seen && !first) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), this.#seen ? 0 : LULL);
    if (this.#seen) this.#frame = requestAnimationFrame(() => this.flush());
  }

  flush() {
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
    const paints = [...this.#waiting];
    this.#waiting.clear();
    for (const paint of paints) paint();
  }

  stop() {
    this.#observer.disconnect();
    this.#stopped.abort();
  }
}
