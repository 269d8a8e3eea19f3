// Enough of a browser's window for BokehJS to draw in. There is no layout: every element is as large
// as `size`. Text is measured in Arimo, which has Arial's widths, whatever fonts the machine has.
import { join } from "node:path";
import { modules, tool } from "./tools.js";

export const skia = tool("@napi-rs/canvas");
export const size = { width: 0, height: 0 };

for (const weight of ["400Regular", "700Bold"]) {
  const file = join(modules, "@expo-google-fonts/arimo", weight, `Arimo_${weight}.ttf`);
  skia.GlobalFonts.registerFromPath(file, `Arimo${weight}`); // under one name, all would be bold
}

const dom = tool("linkedom");
const blank = () => dom.parseHTML("<html><head></head><body></body></html>").document;
const document = blank();
const idle = () => {};
class Unused {
  observe = idle;
  unobserve = idle;
  disconnect = idle;
}
/** @param {string} tag */
const svgClass = (tag) => ({
  [Symbol.hasInstance]: (/** @type {any} */ it) => it.localName === tag,
});

/** @type {Promise<unknown>[]} The images on their way. */
export const arriving = [];

/** It loads only a `data:` address. A formula's SVG is passed on as it is, with no pixels. */
function Image() {
  const image = document.createElement("img");
  /** @param {string} address */
  async function load(address) {
    const vector = address.startsWith("data:image/svg");
    image.pixels = await (vector ? skia.createCanvas(1, 1) : skia.loadImage(address));
    image.setAttribute("src", address);
    for (const side of ["width", "height"]) image.setAttribute(side, image.pixels[side]);
    image.onload();
  }
  return Object.defineProperties(image, {
    onload: { value: idle, writable: true },
    src: { set: (address) => address.startsWith("data:") && arriving.push(load(address)) },
  });
}

document.implementation = { createHTMLDocument: blank };
document.fonts = { check: () => true, load: async () => [] };
const classes = Object.entries(dom).filter(([name]) =>
  /Element$|^(Node|NodeList|Text|ShadowRoot|Document|DocumentFragment)$/.test(name),
);
Object.assign(globalThis, Object.fromEntries(classes), {
  window: globalThis,
  document,
  visualViewport: null,
  location: new URL("about:blank"),
  DOMMatrix: skia.DOMMatrix,
  Path2D: skia.Path2D,
  ImageData: skia.ImageData,
  Image,
  DOMParser: class {
    parseFromString = blank; // which is all that MathJax asks of it
  },
  OffscreenCanvas: undefined,
  ResizeObserver: Unused,
  IntersectionObserver: Unused,
  MutationObserver: Unused,
  CSSStyleSheet: Unused,
  HTMLCollection: Unused,
  SVGSVGElement: svgClass("svg"),
  SVGDefsElement: svgClass("defs"),
  SVGImageElement: svgClass("image"),
  matchMedia: () => ({ matches: false, addEventListener: idle, removeEventListener: idle }),
  getComputedStyle: () => ({ fontSize: "13px", getPropertyValue: () => "" }),
  requestAnimationFrame: idle,
  cancelAnimationFrame: idle,
});

Object.defineProperties(dom.Element.prototype, {
  offsetParent: { value: document.body },
  offsetWidth: { get: () => size.width },
  offsetHeight: { get: () => size.height },
  getBoundingClientRect: { value: () => ({ left: 0, top: 0, x: 0, y: 0, ...size }) },
});

Object.defineProperty(dom.SVGElement.prototype, "nodeName", {
  get() {
    return this.localName;
  },
});

/** The pixels behind a canvas element. @param {any} element */
export function pixels(element) {
  element.pixels ??= skia.createCanvas(1, 1);
  return element.pixels;
}

/** @param {"width" | "height"} side */
const dimension = (side) => ({
  get() {
    return pixels(this)[side];
  },
  /** @param {number} length */
  set(length) {
    pixels(this)[side] = Math.max(1, Math.ceil(length));
  },
});

Object.defineProperties(dom.HTMLCanvasElement.prototype, {
  width: dimension("width"),
  height: dimension("height"),
  getContext: {
    /** @param {string} kind */
    value(kind) {
      return kind === "2d" ? pixels(this).getContext("2d") : null;
    },
  },
  toDataURL: {
    value() {
      return pixels(this).toDataURL("image/webp", 0.7);
    },
  },
});

const pen = Object.getPrototypeOf(skia.createCanvas(1, 1).getContext("2d"));
for (const name of ["drawImage", "createPattern"]) {
  const method = pen[name];
  pen[name] = function (/** @type {any} */ image, /** @type {unknown[]} */ ...rest) {
    return method.call(this, image.pixels ?? image, ...rest);
  };
}
const font = /** @type {any} */ (Object.getOwnPropertyDescriptor(pen, "font"));
Object.defineProperty(pen, "font", {
  get: font.get,
  set(wanted) {
    const family = /\b(bold|[6-9]00) /.test(wanted) ? "Arimo700Bold" : "Arimo400Regular";
    font.set.call(this, wanted.replace(/(?<=\d(?:px|pt|em)) .*/, ` ${family}, sans-serif`));
  },
});
