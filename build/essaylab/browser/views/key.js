// A figure's key: swatches that follow bound colours, and buttons that hide or mute their glyphs.
import { all, attribute } from "../base/dom.js";

/** @typedef {import("./plot.js").Plot} Plot */

/** @param {HTMLElement} button @param {Plot} plot */
const renderers = (button, plot) =>
  (button.dataset.renderers?.match(/\S+/g) ?? []).map((id) => plot.model(id)).filter(Boolean);

export class Key {
  /** @type {Set<HTMLElement>} The buttons that the reader has used, which outlast a redrawing. */
  #used = new Set();

  /** @param {HTMLElement} root @param {() => Plot | null} current */
  constructor(root, current) {
    this.buttons = all(root, ".el-key > button");
    this.entries = all(root, ".el-key > span[data-renderers]");
    this.swatches = all(root, ".el-key :is([data-fill], [data-stroke])");
    for (const button of this.buttons) {
      button.addEventListener("click", () => {
        attribute(button, "aria-pressed", String(button.getAttribute("aria-pressed") !== "true"));
        this.#used.add(button);
        const plot = current();
        if (plot) this.restore(plot, [button]);
      });
    }
  }

  get used() {
    return this.#used.size > 0;
  }

  /** Give the plot the reader's choices. @param {Plot} plot @param {Iterable<HTMLElement>} buttons */
  restore(plot, buttons = this.#used) {
    for (const button of buttons) {
      const on = button.getAttribute("aria-pressed") === "true";
      const change = button.dataset.policy === "hide" ? { visible: on } : { muted: !on };
      for (const renderer of renderers(button, plot)) renderer.setv(change);
    }
    this.follow(plot);
  }

  /** Show what the plot now draws. @param {Plot} plot */
  follow(plot) {
    const absent = plot.absent();
    for (const entry of this.entries) {
      const gone = entry.dataset.renderers?.split(" ").every((id) => absent.includes(id));
      attribute(entry, "data-absent", gone ? "" : null);
    }
    for (const button of this.buttons) {
      const hides = button.dataset.policy === "hide";
      const on = renderers(button, plot).some((each) => (hides ? each.visible : !each.muted));
      attribute(button, "aria-pressed", String(on));
    }
    for (const { dataset, style } of this.swatches) {
      const { color2css } = Bokeh.require("core/util/color");
      if (dataset.fill) style.fill = color2css(plot.model(dataset.fill).fill_color.value);
      if (dataset.stroke) style.stroke = color2css(plot.model(dataset.stroke).line_color.value);
    }
  }
}
