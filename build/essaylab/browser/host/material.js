// All that the scripts know about Material for MkDocs, and Zensical, which keeps most of its names.
// hosts/material.py is its twin. Any part of the theme may be absent.
import { onceEach, speller } from "./spelling.js";

const SCHEME = "data-md-color-scheme";

export const isDark = () => document.body.getAttribute(SCHEME) === "slate";

/** The element whose children are the page's blocks. @param {Element} element */
export const articleOf = (element) => element.closest(".md-typeset") ?? element;

/** The pixels at the top of the window that the theme covers. */
export const headerHeight = () =>
  Math.max(0, document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0);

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

/**
 * Stand between the theme and its search worker, so that search overlooks accents.
 * @param {boolean} late whether to index only once the reader searches, and not as Python starts
 */
export function adaptSearch(late) {
  /** @param {typeof Worker} kind */
  const adapted = (kind) =>
    new Proxy(kind, {
      construct(target, args, subclass) {
        const worker = Reflect.construct(target, args, subclass);
        if (String(args[0]).includes("/workers/search.")) intercept(worker, late);
        return worker;
      },
    });
  let current = adapted(Worker);
  // On file://, the theme's shim later takes this name.
  Object.defineProperty(window, "Worker", {
    get: () => current,
    set(kind) {
      current = adapted(kind);
    },
  });
}

/** @returns {Promise<void>} */
function searchOpened() {
  return new Promise((resolve) => {
    const look = () => document.activeElement?.closest(".md-search") && resolve();
    addEventListener("focusin", look);
    look();
  });
}

/** @param {Worker} worker @param {boolean} late */
function intercept(worker, late) {
  const post = worker.postMessage.bind(worker);
  /** @type {ReturnType<typeof speller> | undefined} Only for Material's search: Zensical's has no `docs`. */
  let respell;
  worker.postMessage = async (message) => {
    const { data } = message;
    if (data?.docs && late) await searchOpened();
    if (data?.docs) respell = speller(data.docs);
    post(respell && typeof data === "string" ? { ...message, data: respell(data) } : message);
  };
  worker.addEventListener("message", ({ data: message }) => {
    if (!respell) return;
    for (const hit of message.data?.items?.flat() ?? []) hit.terms = onceEach(hit.terms);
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
