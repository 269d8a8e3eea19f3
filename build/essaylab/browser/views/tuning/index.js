// Changes to BokehJS that cut the cost of a paint, and leave its pixels as they were. They lean on
// its internals, as they are in the versions that pyproject.toml allows.
import { keepExtents, placeOnlyWhenMoved } from "./axes.js";
import { filterOnlyNewRows, indexOnDemand, shareGlyphs } from "./glyphs.js";

export function tuneBokeh() {
  Bokeh.require("core/logging").logger.set_level("warn");
  shareGlyphs();
  indexOnDemand();
  filterOnlyNewRows();

  // Every colour, width and font of every paint is first looked up as a CSS variable, which makes
  // the browser recompute styles hundreds of times. Our figures take theirs from properties.
  Bokeh.require("core/visuals/visual").VisualProperties.prototype._get_css_value = () => "";

  // Every renderer rewrites its style sheet at every paint, nearly always with the same text.
  const sheet = Bokeh.require("core/dom").InlineStyleSheet.prototype;
  const { _update: write } = sheet;
  sheet._update = function (/** @type {string} */ css) {
    if (this.css !== css) write.call(this, css);
  };
}

/**
 * @param {any} view a plot's view
 * @param {(paint: () => void) => void} schedule is given each paint that Bokeh asks for
 */
export function tunePlot(view, schedule) {
  // Read for each label, this would make the browser restyle the page in the middle of a paint.
  Object.defineProperty(view, "base_font_size", { value: view.base_font_size });

  /** @type {any[]} */
  const renderers = view.computed_renderer_views;
  const axes = renderers.filter((each) => "extents" in each);
  const resets = axes.map(keepExtents);
  function paint() {
    const touched = axes.some((axis) => view._invalidated_painters.has(axis));
    if (touched || view._invalidate_all || view._needs_layout) for (const reset of resets) reset();
    view.repaint();
  }
  view.throttled_paint = Object.assign(async () => schedule(paint), { stop() {} });

  if (view.model.toolbar.tools.length) return;
  for (const guide of renderers.filter((each) => each.model.ticker)) placeOnlyWhenMoved(guide);
}
