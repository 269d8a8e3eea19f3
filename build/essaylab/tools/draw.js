// Has BokehJS draw plots as a page would. render/views/still/drawing.py describes the shots.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { runInThisContext } from "node:vm";
import { decode, fromBase64 } from "../browser/base/wire.js";
import { Plot } from "../browser/views/plot.js";
import { mendBokeh } from "../browser/views/tuning.js";
import { card } from "./card.js";
import { flatten, isHeavy } from "./heavy.js";
import { drawLegend } from "./legend.js";
import { args, finish, request } from "./tools.js";
import { arriving, pixels, size } from "./window.js";

/** @typedef {{figure: FigureData, frame: {blob: string}, plot: string, width: number, height: number, raster?: boolean, card?: string[]}} Shot */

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
    if (shot.raster || isHeavy(view)) flatten(view, colors[paper] ?? paper);
    view.build(document.body);
    view.repaint();
    if (arriving.length) {
      await Promise.all(arriving.splice(0));
      await new Promise(setImmediate); // for Bokeh to hear of them
      view.repaint();
    }
    if (shot.card) return { png: card(pixels(view.export("png").canvas), shot.card) };
    let layer = view.export("svg");
    // A hatch is a picture of its own, which wouldn't stretch or follow the palette.
    if (layer.canvas.querySelector("pattern")) {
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
