// Who hears a lab's news, and when. Views out of sight hear new results a frame after those in
// sight, whose paint they would otherwise hold up. Until then they still say that they are busy.

/** @typedef {import("../types").Reply} Reply @typedef {(news: Reply) => void} Listener */

const NO_FRAME = 100; // ms; a hidden tab has no frames

export class Listeners {
  /** @type {Map<Element | null, Listener[]>} */
  #views = new Map();
  /** @type {Map<Element | null, Reply[]>} */
  #held = new Map();
  /** @type {(Element | null)[]} */
  #away = [];

  /** @param {Element | null} view the root that `listener` keeps current, if any @param {Listener} listener */
  add(view, listener) {
    this.#views.set(view, [...(this.#views.get(view) ?? []), listener]);
  }

  /** Find what is out of sight. Best done while Python works, when the page is idle. */
  look() {
    this.#away = [...this.#views.keys()].filter((view) => view && !inSight(view));
  }

  /** @param {Reply} news */
  tell(news) {
    const waiting = this.#held.size > 0;
    for (const view of news.fresh ? this.#away.splice(0) : []) {
      if (!this.#held.has(view)) this.#held.set(view, []);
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

/** The first frame to come is the one that paints. @param {() => void} work */
function afterPaint(work) {
  const timer = setTimeout(done, NO_FRAME);
  let frame = requestAnimationFrame(() => {
    frame = requestAnimationFrame(done);
  });
  function done() {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    work();
  }
}
