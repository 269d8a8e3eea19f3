// Printing: every close-up open, and every figure that has left its first frame drawn in the light
// palette. Bokeh draws in microtasks alone, so all this ends before the page is laid out.

import { all } from "../base/dom.js";
import { stopDeferring } from "./defer.js";
import { unpin } from "./sight.js";

const PAPER = 600; // the pixels that a formula has on A4 or Letter

/** @param {import("../views/figure.js").Figure[]} figures @param {AbortSignal} signal */
export function preparePrinting(figures, signal) {
  /** @type {HTMLElement[]} */
  let closed = [];

  function before() {
    stopDeferring();
    unpin();
    closed.push(
      ...all(document.body, ":is(.el-closeup, .el-proof):not([open], .el-notices, .el-cite)"),
    );
    for (const details of closed) details.toggleAttribute("open", true);
    document.documentElement.classList.add("el-printing");
    // Paper can't scroll, so a formula that is too wide for it shrinks.
    const formulas = all(document.body, ".el-display .katex-html");
    const widths = formulas.map((each) =>
      [...each.children].reduce((sum, part) => sum + part.scrollWidth, 0),
    );
    for (const [k, formula] of formulas.entries())
      if (widths[k] > PAPER) formula.style.setProperty("--el-shrink", String(PAPER / widths[k]));
    for (const figure of figures) figure.print();
  }

  function after() {
    for (const details of closed) details.removeAttribute("open");
    closed = [];
    document.documentElement.classList.remove("el-printing");
    for (const figure of figures) figure.endPrint();
  }

  addEventListener("beforeprint", before, { signal });
  addEventListener("afterprint", after, { signal });
}
