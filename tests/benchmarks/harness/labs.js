// Works the labs of any essaylab page, found from its HTML, and times them with probe.js.
(() => {
  const { bench } = globalThis;
  const REST = 100;
  const STEPS = 3;
  const DRAG_FRAMES = 180;
  const CONTROLS = "[data-control] [name], button[name], [data-gesture], .el-handle";

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const rest = () => new Promise((resolve) => setTimeout(resolve, REST + Math.random() * 17));
  const viewsOf = (lab) => all(`[data-lab="${lab}"]`);
  const drawn = (view) => !view.matches("figure") || view.matches(".el-drawn");
  const fire = (element, type) => element.dispatchEvent(new Event(type, { bubbles: true }));

  function press(element, key) {
    element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }

  function labOf(node) {
    return node && (node.closest("[data-lab]")?.dataset.lab ?? labOf(node.getRootNode().host));
  }

  /** When this lab's canvases were presented, from paint number `start` on. */
  function shownSince(start, lab) {
    const own = bench.paints.slice(start).filter((paint) => labOf(paint.canvas) === lab);
    return Promise.all(own.map((paint) => paint.shown));
  }

  /** Move a control one step further from where it began, to a value that it hasn't had. */
  function stepper(control) {
    if (control.matches("[data-gesture], .el-handle")) return () => press(control, "ArrowRight");
    if (control.matches(".el-number *")) return () => press(control, "ArrowUp");
    if (control.matches("button, [type=checkbox]")) return () => control.click();
    const up = Number(control.value) < (Number(control.min) + Number(control.max)) / 2;
    return () => {
      if (control.type === "range") {
        const step = Number(control.step) || (control.max - control.min) / 100;
        control.valueAsNumber += up ? step : -step;
      } else if (control.type === "text") {
        control.value = control.value.replace(/[\d.]+/, (x) => (0.98 * x || 0.01).toFixed(4));
      } else control.selectedIndex = (control.selectedIndex + 1) % control.length;
      fire(control, "input");
      fire(control, "change");
    };
  }

  /** Act, and find when the lab's text and canvases have all been presented. */
  async function answer(view, act) {
    const seen = bench.paints.length;
    let progress = false;
    let settled = null;
    const watcher = new MutationObserver(() => {
      progress ||= viewsOf(view.dataset.lab).some((each) =>
        each.querySelector(".el-progress:not([hidden])"),
      );
      if (!view.hasAttribute("aria-busy")) settled ??= bench.presented();
    });
    const began = performance.now();
    act();
    if (!view.hasAttribute("aria-busy")) return null; // a ring that can't move this way
    watcher.observe(view, { attributes: true, subtree: true });
    const failed = () => view.dataset.status === "error";
    await bench.until(`lab ${view.dataset.lab}`, () => settled !== null || failed());
    watcher.disconnect();
    if (failed())
      throw new Error(
        `Lab ${view.dataset.lab} failed: ${view.querySelector(".el-message")?.textContent}`,
      );
    await rest();
    const times = [await settled, ...(await shownSince(seen, view.dataset.lab))];
    return { began, shown: Math.max(...times), progress };
  }

  /** The worker's replies to input, which say how long Python took. */
  let replies = null;
  function overhear() {
    replies = [];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      const { input, resume } = JSON.parse(message.request ?? "{}");
      const keep = ({ data }) => data.json && replies.push(data.json);
      if (input || resume) this.addEventListener("message", keep, { once: true });
      postMessage.call(this, message);
    };
  }

  /** Bring a view into the window as a reader would, and wait until it is drawn and live. */
  async function approach(view) {
    for (let box = view.closest("details"); box; box = box.parentElement.closest("details")) {
      box.open = true;
    }
    view.scrollIntoView({ block: "center", behavior: "instant" });
    await bench.until(
      `lab ${view.dataset.lab}`,
      () => view.dataset.status === "live" && drawn(view),
    );
    await rest();
  }

  async function work(control) {
    const view = control.closest("[data-lab]");
    await approach(view);
    const step = stepper(control);
    const choices = control.type === "checkbox" ? 2 : (control.options?.length ?? Infinity);
    const samples = [];
    // A value that comes round again might be answered from a cache.
    for (let taken = 0; taken < Math.min(STEPS, choices - 1); taken++) {
      replies.length = 0;
      const seen = await answer(view, step);
      if (!seen) break;
      const heard = replies.map((json) => JSON.parse(json));
      samples.push({
        python: heard.reduce((sum, reply) => sum + reply.ms, 0),
        paint: seen.shown - seen.began,
        changed: Object.keys(heard.findLast((reply) => reply.state).state),
        progress: seen.progress,
      });
      if (seen.progress) break;
    }
    const reset = document.querySelector(`[data-lab="${view.dataset.lab}"] [data-tool=reset]`);
    if (reset) await answer(view, () => reset.click());
    return samples;
  }

  globalThis.labs = {
    /** Once the first figure is drawn, work the first that has controls: its redraw, if any. */
    async coldVisit() {
      const top = await bench.until("a figure", () => document.querySelector("figure[data-lab]"));
      if (top.getBoundingClientRect().top > innerHeight)
        top.scrollIntoView({ block: "nearest", behavior: "instant" });
      const first = await bench.until("the first figure", () => bench.paints[0]);
      await first.shown;
      const view = document.querySelector(`figure[data-lab]:has(${CONTROLS})`);
      if (view !== top) view.scrollIntoView({ block: "nearest", behavior: "instant" });
      await bench.until("a figure to work", () => view.dataset.status !== "static" && drawn(view));
      const control = view.querySelector("button[name=redraw]") ?? view.querySelector(CONTROLS);
      return bench.summary(first, (await answer(view, stepper(control))).shown);
    },

    async names() {
      await bench.until("Python", () => document.querySelector("[data-status=live]"));
      return [...new Set(all("[data-lab]").map((view) => view.dataset.lab))];
    },

    /** Samples for each of a lab's controls, buttons and gestures, starting from the defaults. */
    async measure(lab) {
      if (replies === null) overhear();
      for (const view of viewsOf(lab)) if (view.matches("figure")) await approach(view);
      const measured = {};
      for (const control of viewsOf(lab).flatMap((view) => all(CONTROLS, view))) {
        const name = control.name || (control.matches(".el-handle") ? "a ring" : "arrow keys");
        const button = control.matches("button[name]");
        if (control.isConnected) measured[name] ??= { button, samples: await work(control) };
      }
      return measured;
    },

    async approachDrag(selector) {
      const box = await bench.until(selector, () => document.querySelector(selector));
      await approach(box.closest("[data-lab]"));
    },

    /** With the mouse held on this plot, move it in every frame, and list the frames that answer. */
    async drag(selector) {
      const box = document.querySelector(selector);
      const { left, top, width, height } = box.getBoundingClientRect();
      const seen = bench.paints.length;
      for (let frame = 0; frame < DRAG_FRAMES; frame++) {
        await new Promise(requestAnimationFrame);
        const clientX = left + width * (0.2 + (0.6 * frame) / DRAG_FRAMES);
        const move = { clientX, clientY: top + height / 2, bubbles: true, isPrimary: true };
        box.dispatchEvent(new PointerEvent("pointermove", { ...move, pointerType: "mouse" }));
      }
      const times = await shownSince(seen, labOf(box));
      return [...new Set(times)].sort((a, b) => a - b);
    },
  };
})();
