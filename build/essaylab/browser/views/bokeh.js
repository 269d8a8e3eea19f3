// Loading BokehJS. Run all at once, its modules would freeze the page for a fifth of a second, so
// the build leaves that to us.
import { load, manifest } from "../base/manifest.js";
import { tuneBokeh } from "./tuning.js";

const STAGES = [
  "core/has_props",
  "models/sources/column_data_source",
  "models/layouts/layout_dom",
  "models/renderers/glyph_renderer",
  "models/plots/plot",
  "index",
];

/** @type {Promise<void> | undefined} */
let started;

/** Resolves at the first paint, which has the figures' first frames. A hidden tab has none. */
const painted = new Promise((resolve) => {
  requestAnimationFrame(resolve);
  setTimeout(resolve, document.hidden ? 0 : 300);
});

async function start() {
  await painted;
  for (const name of STAGES) {
    await new Promise((resolve) => setTimeout(resolve)); // `breathe` would hold up Python's packs
    Bokeh.require(name);
  }
  Object.assign(Bokeh, Bokeh.require("bokehjs"));
  Bokeh[Bokeh.version] = Bokeh; // where its other bundles look for it
  tuneBokeh();
}

/** @type {unknown} Every figure and every new result would otherwise fetch a damaged file again. */
let failure;

/** Call when the reader asks for another try, or goes to another page. */
export function forgetFailure() {
  failure = undefined;
}

export async function loadBokeh() {
  if (failure) throw failure;
  try {
    for (const name of manifest().bokeh ?? []) {
      await load(name, () => typeof Bokeh === "object" && Bokeh.require);
      started ??= start();
      await started;
    }
  } catch (error) {
    failure = error;
    throw error;
  }
}
