// Printing: every close-up open and every figure drawn in the light palette, as a picture that
// scales to the paper. Bokeh draws in microtasks alone, so all this ends before the page is laid out.

import { all } from "../base/dom.js";
import { stopDeferring } from "./defer.js";

/** @param {import("../views/figure.js").Figure[]} figures @param {AbortSignal} signal */
export function preparePrinting(figures, signal) {
  /** @type {HTMLElement[]} */
  let closed = [];

  function before() {
    stopDeferring();
    closed.push(...all(document.body, ".el-closeup:not([open], .el-notices)"));
    for (const details of closed) details.toggleAttribute("open", true);
    document.documentElement.classList.add("el-printing");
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
