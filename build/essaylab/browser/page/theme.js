// All that the browser code knows about Material for MkDocs. site/material.py is its twin.

const SCHEME = "data-md-color-scheme";

export const isDark = () => document.body.getAttribute(SCHEME) === "slate";

/** @param {() => void} listener @param {AbortSignal} signal */
export function onPalette(listener, signal) {
  const observer = new MutationObserver(listener);
  observer.observe(document.body, { attributeFilter: [SCHEME] });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Instant navigation swaps the content without loading a document. @param {() => void} listener */
export function onNavigation(listener) {
  /** @type {any} */ (window).document$?.subscribe(listener);
}

/** On file://, instant navigation would keep the theme's own parts, search too, from starting. */
export function beforeTheme() {
  const element = document.getElementById("__config");
  if (location.protocol !== "file:" || !element) return;
  const config = JSON.parse(element.textContent);
  config.features = config.features.filter(
    (/** @type {string} */ name) => !name.startsWith("navigation.instant"),
  );
  element.textContent = JSON.stringify(config);
}

/** Let the theme build its search index, if `holdSearch` has kept it waiting. */
export let releaseSearch = () => {};

/**
 * The theme has a worker index the whole site as each page loads, which would slow Python's start.
 * This keeps that order back until it is released, or the reader turns to the search box.
 */
export function holdSearch() {
  const { prototype } = Worker; // on file://, the theme's shim later takes this name
  const { postMessage } = prototype;
  let order = () => {};
  prototype.postMessage = function (/** @type {[any]} */ ...message) {
    const send = () => postMessage.apply(this, message);
    if (message[0]?.data?.docs) order = send;
    else send();
  };
  releaseSearch = () => {
    releaseSearch = () => {};
    prototype.postMessage = postMessage;
    order();
  };
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.closest(".md-search")) releaseSearch();
  });
}

/** If `element` is the content of a tab, select that tab. @param {Element} element */
export function showTab(element) {
  if (!element.matches(".tabbed-content > .tabbed-block")) return;
  const content = /** @type {HTMLElement} */ (element.parentElement);
  const radio = content.parentElement?.children[[...content.children].indexOf(element)];
  if (radio instanceof HTMLInputElement) radio.click();
}

/** A single file has the theme's styles but not its script, so it switches its own palette. */
export function standInForTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const use = (/** @type {boolean} */ dark) => {
    document.body.setAttribute(SCHEME, dark ? "slate" : "default");
    document.body.setAttribute("data-md-color-primary", "indigo");
  };
  use(system.matches);
  system.addEventListener("change", () => use(system.matches));
  document.querySelector(".el-palette")?.addEventListener("click", () => use(!isDark()));
}
