// A figure as one file: its plots, with the titles, keys and labels that are HTML on the page.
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

  /** Each word where the page has it, so that lines break alike. @param {Element} element */
  function words(element) {
    const { color, fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(element);
    const font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
    const turn = element.closest("[data-side=left], [data-side=right]") ? -90 : 0;
    const range = new Range();
    return [...element.childNodes].flatMap((text) =>
      [...(text instanceof Text ? text.data : "").matchAll(/[^\s\u200b]+/g)].map((found) => {
        range.setStart(text, found.index);
        range.setEnd(text, found.index + found[0].length);
        const { x, y, width, height } = place(range);
        return { word: found[0], x: x + width / 2, y: y + height / 2, turn, color, font };
      }),
    );
  }

  /** A swatch's path, or a formula's root sign or arrow, cut to its box. @param {any} path */
  function mark(path) {
    const { a, b, c, d, e, f } = path.getScreenCTM();
    return {
      box: place(path.closest(".hide-tail, .katex-stretchy") ?? path.parentElement),
      matrix: [a, b, c, d, e - frame.left, f - frame.top],
      d: path.getAttribute("d"),
      style: getComputedStyle(path),
    };
  }

  const labels = all(panels, ".el-title, .el-axis, .el-key > :not([data-absent])");
  const inside = (/** @type {string} */ selector) => labels.flatMap((each) => all(each, selector));
  return {
    size: { width: frame.width, height: frame.height },
    paper: getComputedStyle(root).getPropertyValue("--el-paper"),
    plots: all(panels, ".el-canvas").map((mount) => place(mount.firstElementChild ?? mount)),
    words: inside(":not(.katex-mathml *)").flatMap(words),
    marks: inside("path").map(mark),
    bars: inside(".frac-line, .overline-line, .underline-line").map((bar) => ({
      ...place(bar),
      fill: getComputedStyle(bar).color,
    })),
  };
}

/** @param {HTMLElement} root @param {HTMLCanvasElement[]} canvases one for each panel */
export function asPng(root, canvases) {
  const { size, paper, plots, words, marks, bars } = survey(root);
  const canvas = create("canvas");
  canvas.width = size.width * devicePixelRatio;
  canvas.height = size.height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(devicePixelRatio, devicePixelRatio);

  for (const [k, { x, y, width, height }] of plots.entries())
    pen.drawImage(canvases[k], x, y, width, height);
  for (const { word, x, y, turn, color, font } of words) {
    pen.save();
    Object.assign(pen, { fillStyle: color, font, textAlign: "center", textBaseline: "middle" });
    pen.translate(x, y);
    pen.rotate((turn * Math.PI) / 180);
    pen.fillText(word, 0, 0);
    pen.restore();
  }
  for (const { x, y, width, height, fill } of bars) {
    pen.fillStyle = fill;
    pen.fillRect(x, y, width, height);
  }
  for (const { box, matrix, d, style } of marks) {
    const [shape, edge] = [new Path2D(d), new Path2D()];
    const alpha = (/** @type {string} */ paint) => Number(paint) * Number(style.opacity);
    pen.save();
    edge.rect(box.x, box.y, box.width, box.height);
    pen.clip(edge);
    pen.transform(matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5]);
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
  const { size, paper, plots, words, marks, bars } = survey(root);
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
  for (const { word, x, y, turn, color, font } of words) {
    const look = { fill: color, style: `font: ${font}`, transform: `rotate(${turn} ${x} ${y})` };
    const middle = { "text-anchor": "middle", "dominant-baseline": "central" };
    svg.append(shape("text", { x, y, ...look, ...middle }, word));
  }
  svg.append(...bars.map((bar) => shape("rect", bar)));
  for (const { box, matrix, d, style } of marks) {
    const paints = PAINTS.split(" ").map((name) => [name, style.getPropertyValue(name)]);
    const path = shape("path", {
      d,
      transform: `matrix(${matrix})`,
      ...Object.fromEntries(paints),
    });
    svg.append(shape("svg", { ...box, viewBox: Object.values(box).join(" ") }, path));
  }
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}
