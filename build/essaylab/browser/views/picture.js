// A figure as one image: its canvases, under the titles and keys that are HTML on the page.
import { all, create, part } from "../base/dom.js";

/** @param {HTMLElement} root @param {HTMLCanvasElement[]} canvases one for each panel */
export function picture(root, canvases) {
  const panels = part(root, ".el-panels");
  const frame = panels.getBoundingClientRect();
  const canvas = create("canvas");
  canvas.width = frame.width * devicePixelRatio;
  canvas.height = frame.height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = getComputedStyle(root).getPropertyValue("--el-paper");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(-frame.left, -frame.top);

  for (const [k, mount] of all(panels, ".el-canvas").entries()) {
    const { left, top, width, height } = mount.getBoundingClientRect();
    pen.drawImage(canvases[k], left, top, width, height);
  }
  for (const label of all(panels, ".el-title, .el-key > *")) write(pen, label);
  for (const path of all(panels, ".el-key path")) {
    const { left, top } = /** @type {Element} */ (path.parentElement).getBoundingClientRect();
    const style = getComputedStyle(path);
    const shape = new Path2D(path.getAttribute("d") ?? "");
    const alpha = (/** @type {string} */ paint) => Number(paint) * Number(style.opacity);
    pen.save();
    pen.translate(left, top);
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

/** Write each word where the page has it, so lines break alike. @param {CanvasRenderingContext2D} pen @param {Element} label */
function write(pen, label) {
  const { color, fontWeight, fontSize, fontFamily } = getComputedStyle(label);
  Object.assign(pen, {
    fillStyle: color,
    font: `${fontWeight} ${fontSize} ${fontFamily}`,
    textBaseline: "middle",
  });
  const text = label.lastChild;
  if (!(text instanceof Text)) return;
  const range = new Range();
  for (const word of text.data.matchAll(/\S+/g)) {
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    const { left, top, height } = range.getBoundingClientRect();
    pen.fillText(word[0], left, top + height / 2);
  }
}
