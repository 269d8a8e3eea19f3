// Runs in every measured page before its own scripts, and times what reaches the screen.
// It watches canvases and the DOM, and calls no product's code.
(() => {
  const PATIENCE = 180_000;
  const POLL = 5;
  const CURVE_POINTS = 300;
  const MOVED = 0.005;

  /** Each burst of canvas drawing: `{canvas, peaks, shown}`. */
  const paints = [];
  const presenting = new Map();
  const freezes = [];
  let lastInput = 0;

  new PerformanceObserver((list) => freezes.push(...list.getEntries())).observe({
    type: "longtask",
  });
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) presenting.get(entry.identifier)?.(entry.renderTime);
  }).observe({ type: "element" });
  for (const type of ["click", "keydown"]) {
    addEventListener(
      type,
      (event) => {
        lastInput = event.timeStamp;
      },
      true,
    );
  }

  // The markers live in a contained shelf of their own, so that they cost the page no layout.
  const shelf = document.createElement("div");
  shelf.style.cssText =
    "position:fixed;left:0;bottom:0;width:8px;height:8px;font:8px/8px serif;contain:strict;" +
    "will-change:transform";
  const spent = [];

  /**
   * When the frame that holds everything drawn so far is presented. A full stop added now goes
   * into that frame, and Element Timing reports when the compositor showed it.
   */
  async function presented() {
    if (!shelf.isConnected) document.documentElement.append(shelf);
    for (const old of spent.splice(0)) old.remove();
    const marker = document.createElement("div");
    const name = String(presenting.size);
    marker.setAttribute("elementtiming", name);
    marker.style.position = "absolute";
    marker.textContent = ".";
    shelf.append(marker);
    const time = await new Promise((resolve) => presenting.set(name, resolve));
    spent.push(marker);
    return time;
  }

  /** When a whole figure that came as SVG was first on the screen, if it was before any canvas. */
  let pictured = Infinity;
  requestAnimationFrame(function look() {
    const picture = document.querySelector("figure:has(figcaption) svg:has(path):has(text)");
    const box = picture?.closest("figure").getBoundingClientRect();
    if (
      box &&
      box.top < innerHeight &&
      picture.parentElement.checkVisibility({ visibilityProperty: true })
    )
      pictured = presented();
    else if (!paints.length) requestAnimationFrame(look);
  });

  let burst = null;
  function painting(canvas) {
    if (burst === null) {
      burst = { canvas, peaks: [], shown: presented() };
      queueMicrotask(() => {
        paints.push(burst);
        burst = null;
      });
    }
    return burst;
  }

  // A draw is recognised by where each long curve peaks, as a share of the curve's width: this
  // survives a resize, a second rendering of the same data, and thinning that keeps extremes.
  const path = { points: 0, start: 0, end: 0, peak: 0, top: Infinity };
  const context = CanvasRenderingContext2D.prototype;
  const { lineTo, stroke } = context;
  context.lineTo = function (x, y) {
    if (path.points++ === 0) path.start = x;
    path.end = x;
    if (y < path.top) {
      path.top = y;
      path.peak = x;
    }
    lineTo.call(this, x, y);
  };
  context.stroke = function (...args) {
    if (path.points >= CURVE_POINTS) {
      painting(this.canvas).peaks.push((path.peak - path.start) / (path.end - path.start));
    }
    path.points = 0;
    path.top = Infinity;
    stroke.apply(this, args);
  };
  for (const name of ["clip", "drawImage"]) {
    const draw = context[name];
    context[name] = function (...args) {
      if (this.canvas.isConnected) painting(this.canvas);
      draw.apply(this, args);
    };
  }

  async function until(what, find) {
    const deadline = performance.now() + PATIENCE;
    for (;;) {
      const found = find();
      if (found) return found;
      if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
      await new Promise((resolve) => setTimeout(resolve, POLL));
    }
  }

  function deepQuery(selector, root = document) {
    const found = root.querySelector(selector);
    if (found) return found;
    for (const { shadowRoot } of root.querySelectorAll("*")) {
      const inner = shadowRoot && deepQuery(selector, shadowRoot);
      if (inner) return inner;
    }
    return null;
  }

  const hasCurves = (paint) => paint.peaks.length > 0;

  /** The next paint whose curves are not those on the screen now. */
  function newCurves() {
    const seen = paints.length;
    const { peaks } = paints.findLast(hasCurves);
    const differs = (paint) => paint.peaks.some((peak, i) => Math.abs(peak - peaks[i]) > MOVED);
    return until("new curves", () => paints.slice(seen).find(differs));
  }

  /** What a cold visit reports, in milliseconds since navigation began. */
  async function summary(firstPaint, live) {
    const before = freezes.filter((task) => task.startTime < live);
    const freeze = Math.max(0, ...before.map((task) => task.duration));
    const input = await firstPaint.shown;
    return {
      origin: performance.timeOrigin,
      first: Math.min(await pictured, input),
      input,
      live,
      freeze,
    };
  }

  let answer = null;

  globalThis.bench = {
    paints,
    presented,
    summary,
    until,
    /** Click once, as soon as the page would honour it, and wait for the new curves. */
    async coldVisit([accepting, button]) {
      const first = await until("the first figure", () => paints.find(hasCurves));
      await until(accepting, () => document.querySelector(accepting));
      const next = newCurves();
      deepQuery(button).click();
      const { shown, peaks, canvas } = await next;
      return { ...(await summary(first, await shown)), peaks, size: [canvas.width, canvas.height] };
    },
    expectCurves() {
      answer = newCurves();
    },
    /** Milliseconds from the last input to the presentation of the expected answer. */
    async latency() {
      return (await (await answer).shown) - lastInput;
    },
  };
})();
