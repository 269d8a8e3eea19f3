// How a view says where its lab stands: status attributes, progress, messages and announcements.
import { announce, attribute, create, dropToast, part, setText } from "../base/dom.js";

const RUNNING = "Running…";

/** @param {Lab} lab @param {Python} python */
function faultOf(lab, python) {
  if (!python.failure) return lab.fault;
  return `${python.failure} You can still read the page, which shows its last good results.`;
}

/** @param {Lab} lab @param {string} fault */
function words(lab, fault, undo = Boolean(lab.undo.state)) {
  const lost = undo ? "Your points were replaced." : "";
  const parts = [fault, ...Object.values(lab.problems), lab.message, lost];
  return lab.spell(parts.filter(Boolean).join(" "));
}

/** @param {HTMLElement} root @param {Lab} lab @param {Python} python @param {import("./figure.js").Figure | null} figure */
export function mountStatus(root, lab, python, figure) {
  const message = part(root, ":scope > .el-message");
  const progress = part(root, ":scope > .el-footer > .el-progress");
  lab.listen(root, () => {
    const fault = figure?.fault || faultOf(lab, python);
    const drawn = !figure || figure.plot;
    attribute(
      root,
      "data-status",
      fault ? "error" : python.live ? "live" : drawn ? "ready" : "static",
    );
    attribute(root, "aria-busy", lab.busy || lab.typing ? "true" : null);
    attribute(root, "data-late", lab.late ? "" : null);
    attribute(root, "data-stale", lab.fault || (fault && lab.busy) ? "" : null);
    attribute(root, "data-unanswered", lab.unanswered && lab.busy && !lab.running ? "" : null);
    if (!message) return attribute(root, "title", fault || null);

    setText(message.firstElementChild, words(lab, fault));
    attribute(message, "hidden", words(lab, fault) ? null : "");
    attribute(message.children[1], "hidden", lab.undo.state ? null : "");
    attribute(message.lastElementChild, "hidden", fault ? null : "");

    const starting = !python.live && !python.failure;
    attribute(progress, "hidden", starting || lab.running ? null : "");
    if (!starting && !lab.running) return;
    const [bar, label, stop] = progress.children;
    bar.value = starting ? python.runtime.progress : lab.progress;
    setText(label, starting ? "Starting Python" : "Running");
    attribute(stop, "hidden", starting ? "" : null);
  });
}

/** Its text, with each formula once. @param {Element | null | undefined} element */
function spoken(element) {
  if (!element) return "The results have changed.";
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const each of copy.querySelectorAll(".katex-html, annotation")) each.remove();
  return copy.textContent ?? "";
}

/** Say one thing once the reader pauses, not one for each step of a drag. @param {Lab} lab @param {HTMLElement[]} roots @param {Python} python */
export function announceResults(lab, roots, python) {
  const messages = roots.flatMap((root) => part(root, ":scope > .el-message") ?? []);
  /** @param {Element} element */
  function inSight(element) {
    const { top, bottom, height } = element.getBoundingClientRect();
    const covered =
      document.querySelector("[data-pinned]") || element.closest("details:not([open])");
    return height > 0 && top > 0 && bottom < innerHeight && !covered;
  }
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let said = "";
  /** @type {unknown} The loss of points that was last told. */
  let told = null;

  function say() {
    const fault = faultOf(lab, python);
    if (python.closed || (!fault && (lab.busy || !lab.origin))) return;
    const view =
      lab.origin?.closest(".el-figure") ?? roots.find((root) => root.matches(".el-figure"));
    const sentence = roots.find((root) => root.matches(".el-value"))?.closest("p, li, td");
    const result = spoken(view?.querySelector(".el-description") ?? sentence);
    const lost = Boolean(lab.undo.state) && lab.undo.state !== told;
    told = lab.undo.state;
    const text = words(lab, fault, lost) || result;
    const unseen = text !== result && (lab.origin || !messages.length) && !messages.some(inSight);
    if (said === RUNNING) dropToast();
    if (text !== said || lost) announce(text, Boolean(unseen), lost ? undoButton() : undefined);
    said = text;
  }

  function undoButton() {
    const { origin } = lab;
    const button = create("button", { type: "button" }, "Undo");
    button.addEventListener("click", () => {
      lab.restore(origin ?? button);
      dropToast();
    });
    return button;
  }

  /** @type {Input | undefined} */
  let latest;
  lab.listen(null, () => {
    // What was said of earlier settings goes with them.
    if (lab.queue.length && lab.queue.at(-1) !== latest) {
      [latest, said] = [lab.queue.at(-1), ""];
      dropToast();
    }
    // A link in a sentence has no progress bar beside it.
    if (lab.running === "action" && said !== RUNNING && !lab.origin?.closest(".el-view")) {
      said = RUNNING;
      announce(RUNNING, true);
    }
    clearTimeout(timer);
    timer = setTimeout(say, 700);
  });
}
