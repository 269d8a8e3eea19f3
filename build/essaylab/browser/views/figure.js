// A figure's life on the page: drawn when asked, updated with its lab, redrawn for a new palette.
import { all, attribute, breathe, part } from "../base/dom.js";
import { forgetFailure, loadBokeh } from "./bokeh.js";
import { mountGestures } from "./gestures.js";
import { mountHandles } from "./handles.js";
import { Key } from "./key.js";
import { Plot } from "./plot.js";
import { Surface } from "./surface.js";

export class Figure {
  /** @type {WeakMap<Element, Figure>} By their roots. */
  static at = new WeakMap();
  fault = "";
  /** @type {Plot | null} */
  plot = null;
  /** @type {Map<string, () => void>} For each plot with gestures, what follows a paint. */
  #followers = new Map();
  /** @type {Promise<void> | null} */
  #drawing = null;
  /** Whether results have arrived while the plot was being built. */
  #missed = false;
  #dark = false;
  #printing = false;
  #removed = false;

  /** @param {HTMLElement} root @param {Lab} lab @param {Record<string, string>} dark @param {() => boolean} isDark */
  constructor(root, lab, dark, isDark) {
    this.root = root;
    this.lab = lab;
    this.isDark = isDark;
    this.data = lab.data.figures[root.dataset.figure ?? ""];
    this.darkColors = new Map(Object.entries({ ...this.data.dark, ...dark }));
    Figure.at.set(root, this);
    /** @type {HTMLElement} */
    this.panels = part(root, ".el-panels");
    this.mounts = all(this.panels, ".el-canvas");
    for (const mount of this.mounts) {
      // Bokeh's canvas says nothing to a screen reader, so its box speaks for it.
      const box = /** @type {HTMLElement} */ (mount.parentElement);
      box.setAttribute("role", mount.inert ? "img" : "group");
      box.setAttribute("aria-labelledby", `${root.id}-description`);
    }
    this.key = new Key(root, () => this.plot);
    lab.listen(root, (news) => this.#update(news));
  }

  /** Whether `news` changes what is drawn. @param {Reply} news */
  follows({ sources = {}, values = {} }) {
    const bound = this.data.bindings.some(({ value }) => value in values);
    return bound || Object.keys(this.data.sources).some((name) => name in sources);
  }

  /** Whether the frame that the build drew is missing, or isn't what the reader should see. */
  get #outgrown() {
    const handled = this.key.used || (this.plot && this.mounts.some((mount) => !mount.inert));
    return Boolean(handled || this.lab.moved || this.root.matches(".el-bare"));
  }

  /** @param {Reply} news */
  #update(news) {
    if (!this.plot) {
      attribute(this.root, "data-moved", this.lab.moved ? "" : null);
      this.#missed ||= Boolean(news.sources);
      if (this.fault && news.fresh) this.draw();
      return;
    }
    try {
      this.plot.update(news);
      this.key.follow(this.plot);
    } catch {
      // Half updated, it would mislead. Drawing afresh either works or tells the reader why not.
      this.plot.remove();
      this.plot = null;
      this.draw();
    }
  }

  /** Resolves once the figure is drawn in the right palette. */
  draw() {
    this.#drawing = (this.#drawing ?? Promise.resolve()).then(() => this.#draw());
    return this.#drawing;
  }

  /** Draw, unless that has been tried. */
  start() {
    if (!this.#drawing) this.draw();
  }

  retry() {
    forgetFailure();
    this.draw();
  }

  repaint() {
    if (this.#drawing) this.draw();
  }

  async #draw() {
    const dark = this.isDark() && !this.#printing;
    if (this.plot && dark === this.#dark) return;
    /** @type {Plot | undefined} */
    let plot;
    try {
      await loadBokeh();
      if (this.#removed) return;
      // A redrawing doesn't pause, so that no frame shows the figure gone or half built.
      const again = this.plot !== null;
      this.plot?.remove();
      this.plot = null;
      plot = new Plot(this.data, dark ? this.darkColors : new Map());
      plot.update(this.lab.frame);
      this.#missed = false;
      await plot.show(this.mounts, () => this.#printing || again || breathe());
      if (this.#removed) return plot.remove();
      if (this.#missed) plot.update(this.lab.frame);
      this.key.restore(plot);
      [this.plot, this.#dark, this.fault] = [plot, dark, ""];
      for (const id of new Set(this.data.gestures.map((gesture) => gesture.plot)))
        this.#connect(plot, id);
    } catch (error) {
      if (plot !== this.plot) plot?.remove();
      this.fault = `This figure couldn't be drawn: ${/** @type {Error} */ (error).message}.`;
    }
    this.root.classList.toggle("el-drawn", Boolean(this.plot));
    this.root.classList.toggle("el-undrawn", Boolean(this.fault));
    this.lab.emit();
  }

  /** Gestures are mounted once, and outlive each redrawing. @param {Plot} plot @param {string} id */
  #connect(plot, id) {
    let follow = this.#followers.get(id);
    if (!follow) {
      const gestures = this.data.gestures.filter((gesture) => gesture.plot === id);
      const box = /** @type {HTMLElement} */ (this.mounts[plot.panelOf(id)].parentElement);
      const surface = new Surface(box, () => this.plot?.view(id));
      mountGestures(surface, gestures, this.lab);
      follow = mountHandles(surface, gestures, this.lab);
      this.#followers.set(id, follow);
    }
    plot.view(id).repainted.connect(follow);
    follow();
  }

  /** Draw in a copy of the panels, unless the first frame there is right. @param {HTMLElement} copy @param {AbortSignal} signal */
  async mirror(copy, signal) {
    if (!this.#outgrown) return;
    copy.toggleAttribute("data-moved", true);
    copy.toggleAttribute("data-stale", this.lab.busy || Boolean(this.lab.fault));
    if (
      !(await loadBokeh().then(
        () => !signal.aborted,
        () => false,
      ))
    )
      return;
    const plot = new Plot(this.data, this.isDark() ? this.darkColors : new Map());
    plot.update(this.lab.frame);
    await plot.show(all(copy, ".el-canvas"), () => {});
    this.key.restore(plot);
    copy.classList.add("el-drawn");
    if (signal.aborted) plot.remove();
    else signal.addEventListener("abort", () => plot.remove());
  }

  /** Paper gets the first frame while that is right, and otherwise a picture made now. */
  async print() {
    attribute(this.root, "data-moved", this.#outgrown ? "" : null);
    if (!this.#outgrown) return;
    this.#printing = true;
    await this.draw();
    if (!this.#printing) return; // BokehJS came too late for this printing
    // A figure that was hidden until now hasn't been told its size.
    for (const view of this.plot?.views ?? []) view.after_resize?.();
    for (const copy of all(this.root, ".el-print")) copy.remove();
    for (const [k, canvas] of (this.plot?.pictures("png") ?? []).entries()) {
      canvas.className = "el-print";
      canvas.removeAttribute("style");
      this.mounts[k].after(canvas);
    }
  }

  endPrint() {
    this.#printing = false;
    for (const copy of all(this.root, ".el-print")) copy.remove();
    this.repaint();
  }

  remove() {
    this.#removed = true;
    this.plot?.remove();
    this.plot = null;
  }
}
