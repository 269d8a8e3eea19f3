// A story's steps, which set their lab's whole state as the reader comes to each.
import { all, attribute, part } from "../base/dom.js";

/** @param {Record<string, string>} one @param {Record<string, string>} other */
const same = (one, other) =>
  Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);

/** @param {HTMLElement} figure @param {Lab} lab @param {AbortSignal} signal */
export function mountStory(figure, lab, signal) {
  const story = /** @type {HTMLElement} */ (figure.parentElement);
  const column = part(story, ":scope > .el-steps");
  const steps = all(column, ":scope > .el-step");
  /** @type {HTMLElement | undefined} */
  let current;
  /** The state came from a link or from the reader, and the browser may yet restore their place. */
  let arriving = true;

  /** @param {HTMLElement} step */
  function enter(step, asked = false) {
    if (step === current) return;
    arriving &&= !asked && Object.keys(lab.wanted).length > 0 && lab.origin !== current;
    const keep = arriving && (!current || document.readyState !== "complete");
    current = step;
    for (const each of steps) {
      attribute(each, "aria-current", each === step ? "step" : null);
      each.removeAttribute("data-followed");
    }
    const { state } = lab.data.steps[step.id];
    if (!keep && !same(state, lab.wanted)) lab.send({ reset: true, set: state }, step);
    else lab.emit();
  }

  /** How far down the window a step takes over: lower if the figure is above the steps. */
  const line = () => innerHeight * (column.offsetWidth === story.offsetWidth ? 0.85 : 0.62);

  let seen = Number.NaN;
  function follow() {
    if (scrollY === seen) return;
    seen = scrollY;
    const { top, bottom } = story.getBoundingClientRect();
    if (top > innerHeight || bottom <= 0) return;
    const reached = line();
    enter(steps.findLast((step) => step.getBoundingClientRect().top < reached) ?? steps[0]);
  }

  for (const step of steps) {
    step.tabIndex = 0;
    step.addEventListener("focusin", ({ target }) => {
      enter(step, true);
      // Clear of the line, so that the next scroll doesn't undo this.
      const { top, height } = step.getBoundingClientRect();
      const at = /** @type {Element} */ (target).getBoundingClientRect().top - top;
      if (step.matches(":focus-visible") || top > line() || top + height < line())
        scrollBy({
          top: top + Math.max(at, Math.min(height / 2, innerHeight / 5)) - line(),
          behavior: "instant",
        });
    });
  }
  // Values in the current step are its own, until the reader makes them others.
  lab.listen(null, () => {
    if (current && !lab.busy)
      current.toggleAttribute("data-followed", !same(lab.data.steps[current.id].state, lab.state));
  });

  const more = part(story, ".el-more");
  more.addEventListener("click", () =>
    attribute(more, "aria-expanded", String(figure.toggleAttribute("data-open"))),
  );
  // News of a scroll can trail the input that followed it, which the step would then undo.
  for (const type of ["scroll", "pointerdown", "keydown", "input", "click"])
    addEventListener(type, follow, { signal, passive: true, capture: true });
  requestAnimationFrame(() => signal.aborted || follow());
}
