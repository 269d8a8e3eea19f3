// Showing readers what they changed. If its view is out of sight, the page scrolls to show both that
// and their control or, where the two don't fit, pins the view to an edge of the window.
import { create, part } from "../base/dom.js";
import { headerHeight } from "../host/material.js";
import { reveal } from "./address.js";

/** @typedef {import("../views/figure.js").Figure} Figure */

const PAINTED = 80; // ms after which measuring the page delays no redraw
const GAP = 16;
const LEAVING = 80; // pixels of scrolling that put a pinned view back

/** @type {{root: HTMLElement, origin: Element, release: () => void} | undefined} */
let pinned;

export const unpin = () => pinned?.release();

/** @param {HTMLElement} root @returns {HTMLElement} */
const bodyOf = (root) => part(root, ":scope > :is(.el-panels, .el-scroll)");

/** The share of an element that is in the window. @param {Element} element */
function inSight(element) {
  if (element.closest("details:not([open])")) return 0;
  const { top, bottom, height } = element.getBoundingClientRect();
  return height && (Math.min(bottom, innerHeight) - Math.max(top, headerHeight())) / height;
}

/** @param {Lab} lab @param {HTMLElement[]} roots @param {Map<Element, Figure>} figures @param {AbortSignal} signal */
export function keepInSight(lab, roots, figures, signal) {
  const drawn = roots.filter((root) => figures.has(root));
  /** @type {Set<HTMLElement>} */
  const changed = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function look() {
    const { origin } = lab;
    const plots = drawn.filter((root) => changed.has(root));
    const own = origin?.closest(".el-view");
    // A link that changes nothing still shows what it speaks of.
    const views = plots.length ? plots : changed.size || own || lab.message ? [...changed] : drawn;
    const table = own instanceof HTMLElement && own.dataset.table && changed.has(own);
    changed.clear();
    timer = undefined;
    if (signal.aborted || !origin || !views.length || inSight(origin) <= 0) return;
    if (origin.matches(".el-step") || origin.closest(".el-panels")) return;
    if (pinned?.origin === origin && views.includes(pinned.root)) return;
    unpin();
    const enough = (/** @type {HTMLElement} */ root) => inSight(bodyOf(root)) > (own ? 0.5 : 0.95);
    if (views.some(enough) || (table && enough(own))) return;
    const root = nearest(views, origin);
    reveal(root);
    figures.get(root)?.start();
    show(root, origin);
  }

  lab.listen(null, (news) => {
    if (!lab.origin) return;
    for (const root of roots) {
      const table = root.dataset.table && news.tables?.[root.dataset.table];
      if (table || figures.get(root)?.follows(news)) changed.add(root);
    }
    if (timer === undefined && (news.fresh || changed.size))
      timer = setTimeout(look, lab.origin.closest(".el-view") ? PAINTED : 0);
  });
  signal.addEventListener("abort", unpin);
}

/** One that is folded away counts only if all are. @param {HTMLElement[]} views @param {Element} origin */
function nearest(views, origin) {
  const from = origin.getBoundingClientRect().top;
  /** @param {HTMLElement} view */
  function distance(view) {
    const { top, bottom, height } = view.getBoundingClientRect();
    if (!height || view.closest("details:not([open])")) return Number.MAX_VALUE;
    return Math.max(top - from, from - bottom);
  }
  return views.reduce((best, view) => (distance(view) < distance(best) ? view : best));
}

/** @param {HTMLElement} root @param {Element} origin */
function show(root, origin) {
  const [view, control] = [bodyOf(root), origin].map((each) => each.getBoundingClientRect());
  // Anything but a button may still be under the reader's finger, and a scroll could change a step.
  const movable = origin.matches("button:not(.el-play)") && !origin.closest(".el-story");
  const over = Math.min(view.top, control.top) - headerHeight() - GAP;
  const under = Math.max(view.bottom, control.bottom) - innerHeight + GAP;
  if (movable && under <= over && !root.closest(".el-story"))
    return scrollBy({ top: Math.max(under, Math.min(0, over)), behavior: "instant" });

  const wanted = Math.min(view.height + 3 * GAP, 0.72 * innerHeight);
  if (movable && wanted > Math.max(control.top, innerHeight - control.bottom))
    scrollBy({ top: control.top - wanted - GAP, behavior: "instant" });
  const { top, bottom } = origin.getBoundingClientRect();
  const above = top > innerHeight - bottom;
  pin(root, origin, above ? "top" : "bottom", (above ? top : innerHeight - bottom) - 1.5 * GAP);
}

/** @param {HTMLElement} root @param {Element} origin @param {string} edge @param {number} room */
function pin(root, origin, edge, room) {
  const body = bodyOf(root);
  const place = create("div", { style: `height: ${body.getBoundingClientRect().height}px` });
  const label = { type: "button", class: "el-unpin", "aria-label": "Put this view back" };
  const close = create("button", label, "×");
  const stay = new AbortController();
  const { signal } = stay;
  const [from, away] = [scrollY, root.hasAttribute("data-away")];

  /** @param {boolean} on */
  function lift(on) {
    for (let at = body.parentElement; at; at = at.parentElement)
      at.toggleAttribute("data-lifted", on);
    root.toggleAttribute("data-away", away && !on);
  }
  function release() {
    stay.abort();
    pinned = undefined;
    lift(false);
    delete body.dataset.pinned;
    for (const each of [place, close]) each.remove();
  }
  pinned = { root, origin, release };
  body.after(place);
  body.prepend(close);
  body.dataset.pinned = edge;
  body.style.setProperty("--el-room", `${room}px`);
  lift(true);

  close.addEventListener("click", release);
  addEventListener("scroll", () => Math.abs(scrollY - from) > LEAVING && release(), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && release(), { signal });
  for (const type of ["focusin", "pointerdown"]) {
    addEventListener(
      type,
      ({ target }) => {
        const node = /** @type {Node} */ (target);
        if (!body.contains(node) && !origin.parentElement?.contains(node)) release();
      },
      { signal },
    );
  }
}
