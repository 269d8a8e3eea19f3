// Who hears a lab's news, and when. Views out of sight hear new results a frame after those in
// sight, whose paint they would otherwise hold up. Until then they still say that they are busy.

/** @typedef {import("../types").Reply} Reply @typedef {(news: Reply) => void} Listener */

const NO_FRAME = 100; // ms; a hidden tab has no frames

export class Listeners {
  /** @type {Map<Element | null, Listener[]>} */
  #views = new Map();
  /** @type {Map<Element | null, Reply[]>} */
  #held = new Map();

  /** @param {Element | null} view the root that `listener` keeps current, if any @param {Listener} listener */
  add(view, listener) {
    this.#views.set(view, [...(this.#views.get(view) ?? []), listener]);
  }

  /** @param {Reply} news */
  tell(news) {
    const waiting = this.#held.size > 0;
    // All are measured before any changes, so that the page isn't laid out in between.
    for (const view of news.fresh ? this.#views.keys() : []) {
      if (view && !this.#held.has(view) && !inSight(view)) this.#held.set(view, []);
    }
    for (const view of this.#views.keys()) {
      const held = this.#held.get(view);
      if (held) held.push(news);
      else this.#deliver(view, news);
    }
    if (this.#held.size && !waiting) afterPaint(() => this.#catchUp());
  }

  #catchUp() {
    const held = this.#held;
    this.#held = new Map();
    for (const [view, missed] of held) for (const news of missed) this.#deliver(view, news);
  }

  /** @param {Element | null} view @param {Reply} news */
  #deliver(view, news) {
    for (const listener of this.#views.get(view) ?? []) listener(news);
  }
}

/** @param {Element} element */
function inSight(element) {
  // First, since measuring what is closed or skipped would lay it out.
  if (element.checkVisibility?.({ contentVisibilityAuto: true }) === false) return false;
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {() => void} work */
function afterPaint(work) {
  const frame = requestAnimationFrame(() => {
    clearTimeout(timer);
    setTimeout(work);
  });
  const timer = setTimeout(() => {
    cancelAnimationFrame(frame);
    work();
  }, NO_FRAME);
}
