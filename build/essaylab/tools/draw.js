// Has BokehJS draw plots as a page would. render/views/still/drawing.py describes the shots.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { runInThisContext } from "node:vm";
import { decode, fromBase64 } from "../browser/base/wire.js";
import { Plot } from "../browser/views/plot.js";
import { mendBokeh } from "../browser/views/tuning.js";
import { card } from "./card.js";
import { drawLegend } from "./legend.js";
import { args, finish, request } from "./tools.js";
import { arriving, pixels, size } from "./window.js";

/** @typedef {{figure: FigureData, frame: {blob: string}, plot: string, width: number, height: number, raster?: boolean, card?: string[]}} Shot */

const MANY = 2000; // marks, which as SVG would slow the build and the page
const UNDER_AXES = ["image", "underlay", "glyph"];

/** Have the glyphs and the grid go into the SVG as one image. It is opaque, which makes it a quarter of the size. @param {any} view @param {string} paper */
function flatten(view, paper) {
  const layer = new (Bokeh.require("core/util/canvas").CanvasLayer)("canvas", true);
  layer.resize(size.width, size.height);
  const pen = layer.prepare();
  pen.fillStyle = paper;
  pen.fillRect(0, 0, size.width, size.height);
  view._paint_empty(pen, view.frame.bbox);
  const paint = view._paint_levels.bind(view);
  view._paint_levels = (
    /** @type {any} */ svg,
    /** @type {string} */ level,
    /** @type {unknown[]} */ ...rest
  ) => {
    paint(UNDER_AXES.includes(level) ? pen : svg, level, ...rest);
    if (level !== UNDER_AXES.at(-1)) return;
    svg.save();
    svg.beginPath();
    svg.rect_bbox(view.frame.bbox);
    svg.clip();
    svg.resetTransform();
    svg.scale(1 / layer.pixel_ratio);
    svg.drawImage(layer.canvas, 0, 0);
    svg.restore();
  };
}

/** @param {any} view */
function marks(view) {
  let count = 0;
  for (const { glyph } of view.computed_renderer_views)
    if (glyph && glyph.model.type !== "Line") count += glyph.data_size;
  return count;
}

/** @param {Shot} shot @param {Record<string, string>} colors the colours to swap */
async function shoot(shot, colors) {
  Object.assign(size, { width: shot.width, height: shot.height });
  Object.assign(globalThis, { devicePixelRatio: shot.card ? 2 : 1.5 });
  const plot = new Plot(shot.figure, new Map(Object.entries(colors)));
  plot.update(decode(shot.frame, fromBase64(shot.frame.blob).buffer));
  const model = plot.model(shot.plot);
  model.output_backend = "canvas";
  const legends = [...model.references()].filter((each) => each.type === "Legend" && each.visible);
  for (const legend of legends) legend.visible = false;
  const view = await Bokeh.require("core/build_views").build_view(model);
  try {
    view.build(document.body);
    view.repaint();
    if (arriving.length) {
      await Promise.all(arriving.splice(0));
      await new Promise(setImmediate); // for Bokeh to hear of them
      view.repaint();
    }
    if (shot.card) return { png: card(pixels(view.export("png").canvas), shot.card) };
    let layer = shot.raster || marks(view) > MANY ? null : view.export("svg");
    // A hatch is a picture of its own, which wouldn't stretch or follow the palette.
    if (!layer || layer.canvas.querySelector("pattern")) {
      flatten(view, colors[paper] ?? paper);
      layer = view.export("svg");
    }
    const { canvas: svg, ctx } = layer;
    for (const legend of legends) drawLegend(view, legend, ctx);
    for (const text of svg.querySelectorAll("text")) {
      ctx.font = ["weight", "size", "family"]
        .map((part) => text.getAttribute(`font-${part}`))
        .join(" ");
      text.setAttribute("length", ctx.measureText(text.textContent).width);
    }
    return { svg: String(svg), frame: view.frame.bbox.args, absent: plot.absent() };
  } finally {
    view.repaint = () => {};
    view.remove();
    plot.remove();
  }
}

console.log = console.info = console.error; // standard output is for the answer
const { paper, dark, shots } = JSON.parse(String(request()));
const loaded = new Set();
/** @param {string} name a bundle of BokehJS */
function load(name) {
  if (!loaded.has(name)) runInThisContext(readFileSync(join(args[0], `${name}.min.js`), "utf8"));
  loaded.add(name);
}
load("bokeh");
mendBokeh();
/** @type {unknown} A fault that Bokeh meets out of turn belongs to the shot under way. */
let stray;
process.on("unhandledRejection", (error) => {
  stray = error;
});

const answers = [];
for (const shot of shots) {
  try {
    stray = undefined;
    for (const name of shot.figure.bundles) load(name);
    const day = await shoot(shot, {});
    // CSS can recolour all else.
    const night =
      day.svg?.includes("<image") && (await shoot(shot, { ...shot.figure.dark, ...dark }));
    await new Promise(setImmediate);
    if (stray) throw stray;
    answers.push({ ...day, night: night ? night.svg : "" });
  } catch (error) {
    answers.push({ error: String(error) });
  }
}
finish(JSON.stringify(answers));
