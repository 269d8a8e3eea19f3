// Native form controls. They send text, and Python says what it means.
import { all, attribute, create, part, setText } from "../base/dom.js";
import { onScrub, onSlide } from "./touch.js";

/** @typedef {{name: string, field: HTMLElement, input: any, lab: Lab, set: (text: string) => void, signal: AbortSignal}} Control */
/** @typedef {(state: ControlState, pending: string | undefined) => void} Show */

const TYPING_PAUSE = 500;
const PLAY_PAUSE = 120;
const [SWEEP, STRIDE] = [300, 10]; // pixels of a drag: for a whole range, and at most for one step

/** Any other native element is typed in. @type {Record<string, (control: Control) => Show>} */
const BY_TYPE = { range: slider, checkbox: toggle, "select-one": menu };

/** @param {HTMLElement} root @param {Lab} lab @param {AbortSignal} signal */
export function mountControls(root, lab, signal) {
  for (const button of all(root, ":scope > button[name], :scope > .el-controls > button[name]")) {
    button.removeAttribute("disabled");
    const action = button.getAttribute("name") ?? "";
    button.addEventListener("pointerdown", (event) => event.button || lab.expect({ action }));
    button.addEventListener("click", () => lab.send({ action }, button));
  }
  for (const field of root.dataset.control
    ? [root]
    : all(root, ":scope > .el-controls > [data-control]")) {
    const input = part(field, ":scope > [name], .el-rail > [name]");
    const { name } = input;
    const set = (/** @type {string} */ text) => lab.send({ set: { [name]: text } }, input);
    const show = (BY_TYPE[input.type] ?? textField)({ name, field, input, lab, set, signal });
    input.disabled = false;
    lab.listen(root, () => {
      attribute(
        input,
        "aria-invalid",
        Object.hasOwn(lab.problems, name) && lab.origin === input ? "true" : null,
      );
      const live = field !== root || root.closest(".el-step[aria-current]");
      const words = live ? lab.frame : lab.wordsAt(root);
      show(words.controls[name], words === lab.frame ? lab.pending[name] : undefined);
    });
  }
}

/** Calls `build` whenever the items differ from last time. @template T @param {(items: T) => void} build */
function onChange(build) {
  let last = "";
  /** @type {T | undefined} */
  let seen;
  return (/** @type {T} */ items) => {
    if (items === seen) return;
    seen = items;
    const now = JSON.stringify(items);
    if (now !== last) build(items);
    last = now;
  };
}

/** @param {Control} control @returns {Show} */
function toggle({ input, set }) {
  input.addEventListener("change", () => set(String(input.checked)));
  return (state, pending) => {
    input.checked = (pending ?? state.text) === "true";
  };
}

/** @param {Control} control @returns {Show} */
function menu({ input, lab, set }) {
  input.addEventListener("change", () => set(input.value));
  const list = onChange((/** @type {ControlState["options"]} */ options) =>
    input.replaceChildren(...options.map(([text, label]) => new Option(lab.spell(label), text))),
  );
  return (state, pending) => {
    list(state.options);
    if (input.value !== (pending ?? state.text)) input.value = pending ?? state.text ?? "\0";
  };
}

/** @param {Control} control @returns {Show} */
function textField({ name, field, input, lab, set }) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let typed = false; // the text is the reader's own, and mustn't be rewritten under their hands
  function commit() {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    lab.typing = false;
    set(input.value);
  }
  input.addEventListener("input", () => {
    typed = true;
    clearTimeout(timer);
    timer = setTimeout(commit, TYPING_PAUSE);
    lab.typing = true;
    lab.emit();
  });
  const inline = field.matches(".el-inline");
  const fit = () => inline && field.style.setProperty("--el-letters", input.value.length);
  input.addEventListener("input", fit);
  if (inline) {
    onScrub(
      input,
      () => {
        const { min, max, step } = lab.frame.controls[name];
        return Math.min(STRIDE, (SWEEP * step) / (max - min) || STRIDE);
      },
      (steps) => lab.send({ nudge: { [name]: steps } }, input),
    );
  }
  input.addEventListener("change", commit);
  input.addEventListener("blur", () => {
    commit();
    typed = false;
    lab.emit();
  });
  input.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!steps || !input.matches("[data-steps]")) return;
    event.preventDefault();
    commit();
    typed = false;
    lab.send({ nudge: { [name]: steps * (event.shiftKey ? 10 : 1) } }, input);
  });
  return (state, pending) => {
    const own = lab.origin === input && (typed || Object.hasOwn(lab.problems, name));
    const text = pending ?? state.text;
    if (timer === undefined && !own && input.value !== text) input.value = text;
    fit();
  };
}

/** @param {Control} control @returns {Show} */
function slider(control) {
  const { name, field, input, lab, set } = control;
  const shown = part(field, ".el-shown");
  onSlide(input, (position) => set(lab.frame.controls[name].stops[Number(position)] ?? position));
  const mark = onChange((/** @type {ControlState["marks"]} */ marks) => {
    const buttons = marks.map(([text, label, share]) => {
      const button = create(
        "button",
        { type: "button", title: `Set to ${text}` },
        create("span", {}, lab.spell(label)),
      );
      button.style.setProperty("--el-at", String(share));
      button.addEventListener("click", () => set(text));
      return button;
    });
    field.querySelector(".el-marks")?.replaceChildren(...buttons);
  });
  if (field.querySelector(".el-play")) player(control, part(field, ".el-play"));
  return (state, pending) => {
    for (const key of /** @type {const} */ (["min", "max", "step"]))
      attribute(input, key, String(state[key]));
    mark(state.marks);
    const asked =
      pending !== undefined && state.stops.length ? state.stops.indexOf(pending) : Number(pending);
    input.value = pending === undefined || Number.isNaN(asked) ? state.position : asked;
    const text = pending?.slice(0, 12) ?? state.shown;
    setText(shown, text);
    attribute(input, "aria-valuetext", text);
  };
}

/** Steps a slider to its end, each step after the last has been shown. @param {Control} control @param {HTMLButtonElement} button */
function player({ name, lab, signal }, button) {
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  /** @param {boolean} playing */
  function play(playing) {
    clearInterval(timer);
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    timer = playing ? setInterval(tick, calm ? 6 * PLAY_PAUSE : PLAY_PAUSE) : undefined;
    button.setAttribute("aria-pressed", String(playing));
  }
  function tick() {
    if (lab.busy && lab.origin === button) return;
    if (lab.origin !== button || lab.fault || lab.frame.controls[name].last) play(false);
    else lab.send({ nudge: { [name]: 1 } }, button);
  }
  button.disabled = false;
  button.addEventListener("click", () => {
    play(timer === undefined);
    if (timer !== undefined)
      lab.send(lab.frame.controls[name].last ? { rewind: name } : { nudge: { [name]: 1 } }, button);
  });
  signal.addEventListener("abort", () => play(false));
}
