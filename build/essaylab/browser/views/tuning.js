// Changes to BokehJS that leave its pixels as they were. They lean on its internals, as they are in
// the versions that pyproject.toml allows, and test_drawing.py fails once one no longer applies.

const FEW = 2000;
const LOOKS = ["selection_glyph", "nonselection_glyph", "muted_glyph"];
const UPKEEP = "set_base set_data set_visuals after_visuals after_lazy_visuals map_data remove";

export function tuneBokeh() {
  Bokeh.require("core/logging").logger.set_level("warn");
  mendBokeh();
  shareGlyphs();
  indexOnDemand();

  // Every renderer rewrites its style sheet at every paint, nearly always with the same text.
  const sheet = Bokeh.require("core/dom").InlineStyleSheet.prototype;
  const { _update: write } = sheet;
  sheet._update = function (/** @type {string} */ css) {
    if (this.css !== css) write.call(this, css);
  };
}

/** The changes that first frames need too. */
export function mendBokeh() {
  skipEmptyGlyphs();
  // In SVG, an arc through no angle, such as a pie's empty slice, would be a whole circle.
  const pen = Bokeh.require("core/util/svg").SVGRenderingContext2D.prototype;
  const { ellipse } = pen;
  pen.ellipse = function (/** @type {any[]} */ ...shape) {
    const [start, end, backwards] = shape.slice(5);
    if (start === end) shape[6] += backwards ? -1e-9 : 1e-9;
    ellipse.apply(this, shape);
  };
}

/** With no rows, `varea_step` and `harea_step` would loop for ever and freeze the tab. */
function skipEmptyGlyphs() {
  const glyph = Bokeh.require("models/glyphs/glyph").GlyphView.prototype;
  const { paint } = glyph;
  glyph.paint = function (/** @type {unknown[]} */ ...details) {
    if (this.data_size) paint.apply(this, details);
  };
}

/** A renderer feeds four copies of its glyph. Where the build gave them no look, they stay idle. */
function shareGlyphs() {
  const renderer = Bokeh.require("models/renderers/glyph_renderer").GlyphRendererView.prototype;
  const { build_glyph_view: build } = renderer;
  const idle = Object.fromEntries(UPKEEP.split(" ").map((name) => [name, () => {}]));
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

  // Only an automatic range needs the glyphs' bounds.
  const manager = Bokeh.require("models/plots/range_manager").RangeManager.prototype;
  const { _update_dataranges: fit } = manager;
  manager._update_dataranges = function (/** @type {any} */ frame) {
    const ranges = [...frame.x_ranges.values(), ...frame.y_ranges.values()];
    if (ranges.some((range) => range.type === "DataRange1d")) fit.call(this, frame);
  };
}
