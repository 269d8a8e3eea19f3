// Small helpers. Text always goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
export function create(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Set an attribute, or remove it with null, only if that is a change. @param {Element} element @param {string} name @param {string | null} value */
export function attribute(element, name, value) {
  if (element.getAttribute(name) === value) return;
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  const only = element.childNodes.length === 1 && element.firstChild;
  // Changing a text node, unlike replacing it, leaves the page's styles valid.
  if (!(only instanceof Text)) element.textContent = text;
  else if (only.data !== text) only.data = text;
}

/** `root`'s matching descendants, and itself if it matches. @param {Element} root @param {string} selector @returns {HTMLElement[]} */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([
    ...(root.matches(selector) ? [root] : []),
    ...root.querySelectorAll(selector),
  ]);
}

/** A part that the templates always include. @param {Element} root @param {string} selector @returns {any} */
export const part = (root, selector) => root.querySelector(selector);

/** @param {{hash: string}} address */
export function targetOf({ hash }) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return null; // a stray % names nothing
  }
}

/** Hear of a click on any link, before the theme or the browser follows it. @param {(link: HTMLAnchorElement) => void} listener @param {AbortSignal} signal */
export function onLink(listener, signal) {
  addEventListener(
    "click",
    ({ target }) => {
      const link = target instanceof Element && target.closest("a[href]");
      if (link instanceof HTMLAnchorElement) listener(link);
    },
    { signal, capture: true },
  );
}

/** End the current task, so that the browser can answer input. @returns {Promise<void>} */
export const breathe = () =>
  /** @type {any} */ (window).scheduler?.yield?.() ?? new Promise((resolve) => setTimeout(resolve));

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {HTMLElement[] | undefined} Two, so that news of a result doesn't cut a toast short. */
let regions;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** Tell screen readers, and with `visible` everyone. @param {string} text @param {Element} [button] */
export function announce(text, visible = false, button) {
  regions ??= ["el-announcer", "el-toast"].map((name) =>
    document.body.appendChild(create("div", { class: name, role: "status" })),
  );
  const [unseen, toast] = regions;
  (visible ? toast : unseen).textContent = text;
  if (!visible) return;
  if (button) toast.append(" ", button);
  clearTimeout(timer);
  timer = setTimeout(dropToast, button || text.length > 60 ? 12_000 : 5000);
}

export const dropToast = () => regions?.[1].replaceChildren();

/** Let the keyboard reach wide tables and equations, only while they overflow. @param {AbortSignal} signal */
export function focusableScrollers(signal) {
  const observer = new ResizeObserver((entries) => {
    const wide = entries.map(
      ({ target }) =>
        target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight + 8,
    );
    for (const [k, { target }] of entries.entries())
      attribute(target, "tabindex", wide[k] ? "0" : null);
  });
  function observe() {
    observer.disconnect();
    for (const scroller of all(document.body, ".el-scroll")) observer.observe(scroller);
  }
  observe();
  // A font that arrives late widens an equation, but not its box.
  document.fonts.addEventListener("loadingdone", observe, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
