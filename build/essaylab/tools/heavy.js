// Plots with too much in them for SVG, whose glyphs are painted once and go in as an image.
import { size } from "./window.js";

const MANY = 2000; // marks, or ten times as many points of a line
const STRETCH = 100; // points
const UNDER_AXES = ["image", "underlay", "glyph"];

/** @param {any} view a plot's @returns {any[]} */
const glyphs = (view) =>
  view.computed_renderer_views.flatMap((/** @type {any} */ each) => each.glyph ?? []);

/** @param {any} glyph */
const isLine = (glyph) => glyph.model.type === "Line";

/** @param {any} view */
export const isHeavy = (view) =>
  glyphs(view).reduce((sum, each) => sum + each.data_size / (isLine(each) ? 10 : 1), 0) > MANY;

/**
 * Have the glyphs and the grid go into an export as one image, and nowhere else. It is opaque,
 * which makes it a seventh of the size.
 * @param {any} view @param {string} paper
 */
export function flatten(view, paper) {
  for (const glyph of glyphs(view)) if (isLine(glyph)) strokeInStretches(glyph);
  const paint = view._paint_levels.bind(view);
  view._paint_levels = (
    /** @type {any} */ svg,
    /** @type {string} */ level,
    /** @type {any} */ frame,
    /** @type {boolean} */ clipped,
  ) => {
    if (!UNDER_AXES.includes(level)) paint(svg, level, frame, clipped);
    if (level !== UNDER_AXES[0] || !view.is_forcing_paint) return;
    const layer = new (Bokeh.require("core/util/canvas").CanvasLayer)("canvas", true);
    layer.resize(size.width, size.height);
    const pen = layer.prepare();
    pen.fillStyle = paper;
    pen.fillRect(0, 0, size.width, size.height);
    view._paint_empty(pen, frame);
    for (const each of UNDER_AXES) paint(pen, each, frame, clipped);
    svg.save();
    svg.beginPath();
    svg.rect_bbox(frame);
    svg.clip();
    svg.translate(-0.5, -0.5); // which the layer has added too
    svg.scale(1 / layer.pixel_ratio, 1 / layer.pixel_ratio);
    svg.drawImage(layer.canvas, 0, 0);
    svg.restore();
  };
}

/** The time to stroke a line grows with its crossings, to minutes for a long scribble. @param {any} glyph */
function strokeInStretches(glyph) {
  const paint = glyph.paint.bind(glyph);
  glyph.paint = (/** @type {any} */ pen, /** @type {unknown[]} */ ...rest) => {
    const { lineTo } = pen;
    let count = 0;
    pen.lineTo = (/** @type {number} */ x, /** @type {number} */ y) => {
      lineTo.call(pen, x, y);
      if (++count % STRETCH) return;
      glyph.visuals.line.apply(pen);
      pen.beginPath();
      pen.moveTo(x, y);
    };
    paint(pen, ...rest);
    pen.lineTo = lineTo;
  };
}
