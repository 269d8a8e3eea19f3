// A figure as one file: its plots, under the titles and keys that are HTML on the page.
import { all, create, part } from "../base/dom.js";

const PAINTS = "fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray opacity";

/** The figure's parts, each with its place in the picture. @param {HTMLElement} root */
function survey(root) {
  const panels = part(root, ".el-panels");
  const frame = panels.getBoundingClientRect();
  /** @param {Element | Range} each */
  function place(each) {
    const { left, top, width, height } = each.getBoundingClientRect();
    return { x: left - frame.left, y: top - frame.top, width, height };
  }

  /** Each word where the page has it, so that lines break alike. @param {Element} label */
  function words(label) {
    const text = label.lastChild;
    if (!(text instanceof Text)) return [];
    const { color, fontWeight, fontSize, fontFamily } = getComputedStyle(label);
    const range = new Range();
    return [...text.data.matchAll(/\S+/g)].map(({ 0: word, index }) => {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const { x, y, height } = place(range);
      return { word, x, y: y + height / 2, color, font: `${fontWeight} ${fontSize} ${fontFamily}` };
    });
  }

  const entries = ".el-key > :not([data-absent])";
  return {
    size: { width: frame.width, height: frame.height },
    paper: getComputedStyle(root).getPropertyValue("--el-paper"),
    plots: all(panels, ".el-canvas").map((mount) => place(mount.firstElementChild ?? mount)),
    words: all(panels, `.el-title, ${entries}`).flatMap(words),
    swatches: all(panels, `${entries} path`).map((path) => ({
      ...place(/** @type {Element} */ (path.parentElement)),
      d: path.getAttribute("d") ?? "",
      style: getComputedStyle(path),
    })),
  };
}

/** @param {HTMLElement} root @param {HTMLCanvasElement[]} canvases one for each panel */
export function asPng(root, canvases) {
  const { size, paper, plots, words, swatches } = survey(root);
  const canvas = create("canvas");
  canvas.width = size.width * devicePixelRatio;
  canvas.height = size.height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(devicePixelRatio, devicePixelRatio);

  for (const [k, { x, y, width, height }] of plots.entries())
    pen.drawImage(canvases[k], x, y, width, height);
  for (const { word, x, y, color, font } of words) {
    Object.assign(pen, { fillStyle: color, font, textBaseline: "middle" });
    pen.fillText(word, x, y);
  }
  for (const { x, y, d, style } of swatches) {
    const shape = new Path2D(d);
    const alpha = (/** @type {string} */ paint) => Number(paint) * Number(style.opacity);
    pen.save();
    pen.translate(x, y);
    pen.lineWidth = Number.parseFloat(style.strokeWidth);
    pen.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
    Object.assign(pen, { fillStyle: style.fill, globalAlpha: alpha(style.fillOpacity) });
    if (style.fill !== "none") pen.fill(shape);
    Object.assign(pen, { strokeStyle: style.stroke, globalAlpha: alpha(style.strokeOpacity) });
    if (style.stroke !== "none") pen.stroke(shape);
    pen.restore();
  }
  return canvas;
}

/** @param {string} tag @param {Record<string, unknown>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {HTMLElement} root @param {SVGElement[]} drawings one for each panel */
export function asSvg(root, drawings) {
  const { size, paper, plots, words, swatches } = survey(root);
  const svg = shape(
    "svg",
    { ...size, viewBox: `0 0 ${size.width} ${size.height}` },
    shape("title", {}, part(root, ".el-description").textContent),
    shape("rect", { ...size, fill: paper }),
  );
  for (const [k, place] of plots.entries()) {
    drawings[k].removeAttribute("xmlns"); // which would be written twice
    svg.append(shape("svg", place, drawings[k]));
  }
  for (const { word, x, y, color, font } of words) {
    const look = { fill: color, style: `font: ${font}`, "dominant-baseline": "central" };
    svg.append(shape("text", { x, y, ...look }, word));
  }
  for (const { x, y, d, style } of swatches) {
    const paints = PAINTS.split(" ").map((name) => [name, style.getPropertyValue(name)]);
    svg.append(
      shape("path", { d, transform: `translate(${x} ${y})`, ...Object.fromEntries(paints) }),
    );
  }
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}
