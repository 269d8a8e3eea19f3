// A long essay's mathematics and controls take half a second to style and lay out, nearly all of it
// far below the window. That waits until Python is idle, unless the reader gets there first.
// Until the first figure is drawn, whole blocks are skipped too. That lasts no longer, since skipped
// text is missing from `innerText`.
import { onLink } from "../base/dom.js";

const CLASS = "el-deferring";
const SKIPPING = "el-skipping";
const BATCH = 12;
const { classList } = document.documentElement;

/** Only for a visit that starts at the top, since waiting blocks don't have their true heights. */
export function deferLayout() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (!location.hash && visit?.type === "navigate") classList.add(CLASS, SKIPPING);
}

/**
 * Lay out each block as it nears the window, and all before it, so that the reader's distance from
 * the top is final when Back comes to need it.
 * @param {Element} article @param {AbortSignal} signal
 */
export function layOutNearby(article, signal) {
  const blocks = classList.contains(CLASS) ? [...article.children] : [];
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries) {
        if (isIntersecting) blocks.slice(0, blocks.indexOf(target) + 1).forEach(layOut);
      }
    },
    { rootMargin: "50% 0px" },
  );
  for (const block of blocks) observer.observe(block);
  // A link's target must be in its final place before the browser scrolls to it.
  onLink(stopDeferring, signal);
  signal.addEventListener("abort", stopDeferring);
}

/** @param {Element} block */
const layOut = (block) => block.toggleAttribute("data-laid-out", true);

/** Lay out the rest, a little at a time. @param {Element} article */
export async function finishLayout(article) {
  for (const [index, block] of [...article.children].entries()) {
    if (!classList.contains(CLASS)) break;
    layOut(block);
    if (index % BATCH === 0) await new Promise((resolve) => setTimeout(resolve, 20));
  }
  stopDeferring();
}

export function stopSkipping() {
  classList.remove(SKIPPING);
}

export function stopDeferring() {
  classList.remove(CLASS, SKIPPING);
}
