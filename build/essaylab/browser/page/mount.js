// Bringing one page's views to life, until `signal` says that the reader has left it.

import { all, announce } from "../base/dom.js";
import { Lab } from "../base/lab.js";
import { gunzipped, manifest } from "../base/manifest.js";
import { articleOf, isDark, onPalette } from "../host/material.js";
import { forgetFailure } from "../views/bokeh.js";
import { mountControls } from "../views/controls.js";
import { Figure } from "../views/figure.js";
import { announceResults, mountStatus } from "../views/status.js";
import { mountTable } from "../views/table.js";
import { mountText } from "../views/text.js";
import { mountTools } from "../views/tools.js";
import { keepAddress, linkTo, readAddress, reveal, revealTarget } from "./address.js";
import { finishLayout, layOutNearby, stopSkipping } from "./defer.js";
import { mountDownload } from "./download.js";
import { reloadIfOld } from "./fresh.js";
import { keepOffline } from "./offline.js";
import { preparePrinting } from "./print.js";
import { Scheduler } from "./scheduler.js";
import { keepInSight } from "./sight.js";
import { mountStory } from "./story.js";

/** @typedef {import("../python/runtime.js").Runtime} Runtime */

/** @param {HTMLElement} carrier @param {Runtime} runtime @param {AbortSignal} signal */
export function mountLabs(carrier, runtime, signal) {
  reloadIfOld(signal).catch(() => {}); // with no network, there is no newer page
  mountDownload();
  /** @param {string} data */
  const mount = (data) => signal.aborted || mountViews(carrier, JSON.parse(data), runtime, signal);
  const apart = manifest().packs?.page; // a very large first frame isn't in the page
  if (!apart) mount(carrier.dataset.essaylab ?? "");
  else
    gunzipped(apart).then(mount, (error) => announce(`Labs can't start: ${error.message}.`, true));
}

/** @param {HTMLElement} carrier @param {PageData} page @param {Runtime} runtime @param {AbortSignal} signal */
function mountViews(carrier, page, runtime, signal) {
  const scheduler = new Scheduler(runtime, page, manifest().packs ?? {});
  const labs = Object.entries(page.labs).map(
    ([name, data]) => new Lab(name, data, () => scheduler.wake()),
  );
  scheduler.labs = labs;
  /** @type {Map<Element, Figure>} */
  const figures = new Map();
  /** @type {Map<Element, Lab>} */
  const owners = new Map();
  announce("");

  for (const lab of labs) {
    const roots = all(document.body, `[data-lab="${CSS.escape(lab.name)}"]`);
    for (const root of roots.filter((each) => each.matches(".el-story > .el-figure")))
      mountStory(root, lab, signal);
    for (const root of roots) {
      root.toggleAttribute("data-mounted", true);
      const figure = root.dataset.figure ? new Figure(root, lab, page.dark, isDark) : null;
      if (figure) figures.set(root, figure);
      if (root.dataset.table) mountTable(root, lab);
      mountText(root, lab);
      mountControls(root, lab, signal);
      mountTools(root, lab, () => linkTo(root, labs), figure);
      mountStatus(root, lab, scheduler, figure);
      if (root.matches(".el-view")) owners.set(root, lab);
    }
    announceResults(lab, roots, scheduler);
    keepInSight(lab, roots, figures, signal);
    const set = readAddress(lab.name);
    if (Object.keys(set).length) {
      lab.send({ set }, null);
      lab.late = true;
      if (!location.hash) reveal(roots.find((root) => owners.has(root)) ?? roots[0]);
    }
    lab.emit();
  }
  keepAddress(labs, signal);
  revealTarget();
  addEventListener("hashchange", revealTarget, { signal });

  // Figures are drawn as they near the viewport, each in a task of its own.
  const nearing = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        nearing.unobserve(target);
        setTimeout(() => signal.aborted || figures.get(target)?.start());
        const place = labs.indexOf(/** @type {Lab} */ (owners.get(target)));
        for (const lab of labs.slice(place, place + 2)) lab.near = true; // and the next one down
        if (scheduler.live) scheduler.wake();
      }
    },
    { rootMargin: "400px 0px" },
  );
  const sight = new IntersectionObserver((entries) => {
    for (const each of entries) each.target.toggleAttribute("data-away", !each.isIntersecting);
  });
  for (const root of all(document.body, "[data-lab]")) sight.observe(root);
  for (const root of owners.keys()) nearing.observe(root);
  const [top] = figures.values();
  const inSight =
    top && !top.root.closest("details") && top.root.getBoundingClientRect().top < innerHeight;
  Promise.resolve(inSight && top.draw()).then(() => setTimeout(stopSkipping, 100));
  onPalette(() => {
    for (const figure of figures.values()) figure.repaint();
  }, signal);
  preparePrinting([...figures.values()], signal);

  const article = articleOf(carrier);
  layOutNearby(article, signal);
  // What can wait comes after the first answers, which matter more.
  scheduler.onquiet = () => {
    setTimeout(finishLayout, 500, article);
    if (!scheduler.live) return;
    scheduler.onquiet = () => {};
    setTimeout(keepOffline, 1000);
  };
  scheduler.wake();
  signal.addEventListener("abort", () => {
    scheduler.closed = true;
    nearing.disconnect();
    forgetFailure();
    for (const figure of figures.values()) figure.remove();
  });
}
