// Changes to BokehJS that cut the cost of a paint. They lean on its internals, as they are in the
// versions that pyproject.toml allows.

const FEW = 2000;
const LOOKS = ["selection_glyph", "nonselection_glyph", "muted_glyph"];
const UPKEEP = [
  "set_base",
  "set_data",
  "set_visuals",
  "after_visuals",
  "after_lazy_visuals",
  "map_data",
  "remove",
];

export function tuneBokeh() {
  shareGlyphs();
  indexOnDemand();
  Bokeh.require("core/logging").logger.set_level("warn");

  // Every colour, width and font of every paint is first looked up as a CSS variable, which makes
  // the browser recompute styles hundreds of times. Our figures take theirs from properties.
  Bokeh.require("core/visuals/visual").VisualProperties.prototype._get_css_value = () => "";

  // With no filter, the rows to draw change only with their number.
  const rows = Bokeh.require("models/sources/cds_view").CDSViewView.prototype;
  const { compute_indices: filter } = rows;
  rows.compute_indices = function () {
    const unfiltered = this.model.filter.type === "AllIndices";
    const count = unfiltered ? this.parent.data_source.get_value().get_length() : null;
    if (count === null || count !== this.rowCount) filter.call(this);
    this.rowCount = count;
  };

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

  const axes = view.computed_renderer_views.filter((/** @type {any} */ each) => each.extents);
  const resets = axes.map(keepExtents);
  function paint() {
    const touched = axes.some((/** @type {any} */ axis) => view._invalidated_painters.has(axis));
    if (touched || view._invalidate_all || view._needs_layout) for (const reset of resets) reset();
    view.repaint();
  }
  view.throttled_paint = Object.assign(async () => schedule(paint), { stop() {} });

  if (view.model.toolbar.tools.length) return;
  for (const renderer of view.computed_renderer_views) {
    if (renderer.model.ticker) placeOnlyWhenMoved(renderer);
  }
}

/**
 * A renderer builds and feeds four copies of its glyph, for selecting, muting and zooming. Where
 * the build has given them no look of their own, each is just another name for the glyph.
 */
function shareGlyphs() {
  const renderer = Bokeh.require("models/renderers/glyph_renderer").GlyphRendererView.prototype;
  const { build_glyph_view: build } = renderer;
  const idle = Object.fromEntries(UPKEEP.map((name) => [name, () => {}]));
  renderer.build_glyph_view = function (/** @type {any} */ glyph) {
    const { model } = this;
    const plain = LOOKS.every((look) => model[look] === model.glyph);
    if (!this.glyph || !plain || glyph === model.hover_glyph) return build.call(this, glyph);
    return Object.assign(Object.create(this.glyph), idle);
  };
}

/** Sorting new data into a spatial index waits for a reader of it. A line in a fixed frame has none. */
function indexOnDemand() {
  const glyph = Bokeh.require("models/glyphs/glyph").GlyphView.prototype;
  const { index_data: build } = glyph;
  glyph.index_data = function () {
    this._index = null;
  };
  Object.defineProperty(glyph, "index", {
    get() {
      if (!this._index) build.call(this);
      return this._index;
    },
  });

  // Painting a few marks outside the frame costs less than finding out which they are.
  const { mask_data: mask } = glyph;
  const { Indices } = Bokeh.require("core/types");
  glyph.mask_data = function () {
    return this.data_size > FEW ? mask.call(this) : Indices.all_set(this.data_size);
  };

  // An element follows each glyph's bounds, only so that other elements can hang on it.
  const renderer = Bokeh.require("models/renderers/glyph_renderer").GlyphRendererView.prototype;
  const { update_position: place } = renderer;
  renderer.update_position = function () {
    if (this.model.elements?.length || this.model.context_menu) place.call(this);
  };

  const manager = Bokeh.require("models/plots/range_manager").RangeManager.prototype;
  const { _update_dataranges: fit } = manager;
  manager._update_dataranges = function (/** @type {any} */ frame) {
    const ranges = [...frame.x_ranges.values(), ...frame.y_ranges.values()];
    if (ranges.some((range) => range.type === "DataRange1d")) fit.call(this, frame);
  };
}

/**
 * An axis formats and measures its labels three times in each paint. This keeps the sizes until its
 * ends move, or the function that it returns is called.
 * @param {any} axis
 */
function keepExtents(axis) {
  let [ends, extents] = ["", null];
  Object.defineProperty(axis, "extents", {
    get() {
      const now = String(axis.computed_bounds);
      if (now !== ends) extents = Reflect.get(Object.getPrototypeOf(axis), "extents", axis);
      ends = now;
      return extents;
    },
  });
  return () => {
    ends = "";
  };
}

/** An axis writes its style sheet twice at each paint, to end where it began. @param {any} guide */
function placeOnlyWhenMoved(guide) {
  const { update_position: place } = guide;
  let last = "";
  guide.update_position = () => {
    const now = String(guide.bbox);
    if (now !== last) place.call(guide);
    last = now;
  };
}
