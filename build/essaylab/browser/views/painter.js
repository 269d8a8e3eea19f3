// When a figure paints. Bokeh would wait out a timer and then a frame, which drops every other
// frame of a drag and leaves a figure one frame behind its text.

const LULL = 400;

/** Paints as soon as the data are in or, out of sight, once the reader pauses or scrolls. */
export class Painter {
  /** @type {Set<() => void>} */
  #waiting = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #frame = 0;

  /** @param {Element} element */
  constructor(element) {
    this.element = element;
    addEventListener("scroll", this.flush);
  }

  /** @param {() => void} paint */
  request(paint) {
    const seen = !this.element.closest("[data-away]");
    this.#waiting.add(paint);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.flush, seen ? 0 : LULL);
    if (seen) this.#frame ||= requestAnimationFrame(this.flush);
  }

  flush = () => {
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
    const paints = [...this.#waiting];
    [this.#waiting, this.#frame] = [new Set(), 0];
    for (const paint of paints) paint();
  };

  stop() {
    removeEventListener("scroll", this.flush);
  }
}
