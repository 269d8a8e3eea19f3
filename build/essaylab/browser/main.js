// The entry point. It runs in the head, so BokehJS's download starts before the page has been read.

import { breathe, focusableScrollers } from "./base/dom.js";
import { manifest, parsed, receive } from "./base/manifest.js";
import { adaptSearch, beforeTheme, onNavigation, standInForTheme } from "./host/material.js";
import { veilFirstFrames } from "./page/address.js";
import { deferLayout } from "./page/defer.js";
import { mountLabs } from "./page/mount.js";
import { dropOffline } from "./page/offline.js";
import { restorePlacesWhileLoading } from "./page/place.js";
import { mountReferences } from "./page/references.js";
import { Runtime } from "./python/runtime.js";
import { loadBokeh } from "./views/bokeh.js";

async function main() {
  Object.assign(window, { essaylab: { receive, beforeTheme } });
  document.documentElement.classList.add("el-js");
  const first = manifest();
  const runtime = new Runtime(first.preview);
  let booted = first.packs?.site;
  adaptSearch(Boolean(first.packs));
  if (first.packs) {
    deferLayout();
    veilFirstFrames();
    restorePlacesWhileLoading();
    loadBokeh().catch(() => {}); // each figure reports a failure
  }

  let leaving = new AbortController();
  /** @type {Element | null | undefined} */
  let mounted;
  function mount() {
    const content = document.querySelector("main") ?? document.body;
    if (content === mounted) return;
    mounted = content;
    leaving.abort();
    leaving = new AbortController();
    const { script, packs } = manifest();
    booted ??= packs?.site;
    // After a redeploy, instant navigation can bring a new page to this old code.
    if (script !== first.script || (packs && packs.site !== booted)) return location.reload();
    focusableScrollers(leaving.signal);
    mountReferences(leaving.signal);
    const carrier = content.querySelector("[data-essaylab]");
    if (carrier instanceof HTMLElement) mountLabs(carrier, runtime, leaving.signal);
  }

  await parsed();
  // No sooner, since its download would slow the first paint and the theme's script.
  if (first.packs) runtime.start(first.packs);
  await breathe(); // the theme has long work of its own at this moment
  if (first.single) standInForTheme();
  if (first.preview) dropOffline().catch(() => {});
  mount();
  onNavigation(mount);
}

if (!Object.hasOwn(window, "essaylab")) main();
