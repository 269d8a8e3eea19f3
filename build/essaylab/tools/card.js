// The picture that social media show for a link: an essay's title over its first plot.
import { skia } from "./window.js";

const [WIDTH, HEIGHT, MARGIN] = [1200, 630, 48];

/** A PNG as base64. @param {any} plot a canvas @param {string[]} texts the title and a line under it */
export function card(plot, [title, subtitle]) {
  const canvas = skia.createCanvas(WIDTH, HEIGHT);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.drawImage(plot, (WIDTH - plot.width) / 2, HEIGHT - plot.height - MARGIN / 3);

  /** @param {string} text @param {string} font @param {string} color @param {number} baseline */
  function write(text, font, color, baseline) {
    Object.assign(pen, { font, fillStyle: color });
    let line = text.slice(0, 200);
    while (pen.measureText(line).width > WIDTH - 2 * MARGIN)
      line = line.replace(/\s+\S+$|.…$|.$/u, "…");
    pen.fillText(line, MARGIN, baseline);
  }
  write(title, `bold ${title.length > 36 ? 38 : 54}px Arimo`, "#22262c", 88);
  write(subtitle, "22px Arimo", "#5b6270", 130);
  return canvas.toBuffer("image/png").toString("base64");
}
