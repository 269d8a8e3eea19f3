// How a view says where its lab stands: status attributes, progress, messages and announcements.
import { announce, attribute, part, setText } from "../page/dom.js";

/** @typedef {import("../page/lab.js").Lab} Lab @typedef {import("../page/scheduler.js").Scheduler} Scheduler */

/** @param {Lab} lab @param {Scheduler} scheduler */
function faultOf(lab, scheduler) {
  if (!scheduler.failure) return lab.fault;
  return `${scheduler.failure} You can still read the page, which shows its last good results.`;
}

/** @param {Lab} lab @param {string} fault */
const words = (lab, fault) =>
  [fault, ...Object.values(lab.problems), lab.message].filter(Boolean).join(" ");

/** @param {HTMLElement} root @param {Lab} lab @param {Scheduler} scheduler @param {import("./figure.js").Figure | null} figure */
export function mountStatus(root, lab, scheduler, figure) {
  const message = part(root, ":scope > .el-message");
  const progress = part(root, ":scope > .el-footer > .el-progress");
  lab.listeners.add(root, () => {
    const fault = figure?.fault || faultOf(lab, scheduler);
    const drawn = !figure || figure.drawn;
    attribute(
      root,
      "data-status",
      fault ? "error" : scheduler.live ? "live" : drawn ? "ready" : "static",
    );
    attribute(root, "aria-busy", lab.busy || lab.typing ? "true" : null);
    attribute(root, "data-late", lab.late ? "" : null);
    attribute(root, "data-stale", lab.fault || (fault && lab.busy) ? "" : null);
    if (!message) return attribute(root, "title", fault || null);

    setText(message.firstElementChild, words(lab, fault));
    attribute(message, "hidden", words(lab, fault) ? null : "");
    attribute(message.lastElementChild, "hidden", fault ? null : "");

    const starting = !scheduler.live && !scheduler.failure;
    attribute(progress, "hidden", starting || lab.running ? null : "");
    if (!starting && !lab.running) return;
    const [bar, label, stop] = progress.children;
    bar.value = starting ? scheduler.runtime.progress : lab.progress;
    setText(label, starting ? "Starting Python" : "Running");
    attribute(stop, "hidden", starting ? "" : null);
  });
}

/** Say one thing once the reader pauses, not one for each step of a drag. @param {Lab} lab @param {HTMLElement[]} roots @param {Scheduler} scheduler */
export function announceResults(lab, roots, scheduler) {
  const inline = !roots.some((root) => root.matches(".el-view"));
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let said = "";

  function say() {
    const fault = faultOf(lab, scheduler);
    if (scheduler.closed || (!fault && (lab.busy || !lab.origin))) return;
    const view =
      lab.origin?.closest(".el-figure") ?? roots.find((root) => root.matches(".el-figure"));
    const sentence = roots.find((root) => root.matches(".el-value"))?.closest("p, li, td");
    const result =
      (view?.querySelector(".el-description") ?? sentence)?.textContent ??
      "The results have changed.";
    const text = words(lab, fault) || result;
    if (text !== said) announce(text, inline && text !== result);
    said = text;
  }

  lab.listeners.add(null, () => {
    clearTimeout(timer);
    timer = setTimeout(say, 700);
  });
}
