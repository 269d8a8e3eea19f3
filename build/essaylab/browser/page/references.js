// What a reference points to, shown where the reader is: on hover, on focus or at a first tap.
import { all, attribute, create, onLink, targetOf } from "../base/dom.js";
import { articleOf, headerHeight } from "../host/material.js";
import { Figure } from "../views/figure.js";

const LINKS = ".el-ref, .el-essay .footnote-ref";
const LINGER = 200; // ms for which a pointer may be between the link and its preview
const EDGE = 8;

/** @param {Event} event */
const linkAt = ({ target }) =>
  /** @type {HTMLAnchorElement | null} */ (
    target instanceof Element ? target.closest(LINKS) : null
  );

/** @param {AbortSignal} signal */
export function mountReferences(signal) {
  /** @type {{link: Element, box: Element, open: AbortController} | undefined} */
  let shown;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let touched = false;

  function hide() {
    clearTimeout(timer);
    shown?.link.removeAttribute("aria-describedby");
    shown?.open.abort();
    shown?.box.remove();
    shown = undefined;
  }

  /** @param {HTMLAnchorElement} link */
  function show(link) {
    const target = previewed(link);
    if (shown?.link === link || shown?.box.contains(link)) return clearTimeout(timer);
    hide();
    if (!target || ownNote(link)) return;
    const box = create("div", { class: "el-preview", id: "el-preview", role: "tooltip" });
    shown = { link, box, open: new AbortController() };
    const figure = target instanceof Element ? Figure.at.get(target) : null;
    box.append(...partsOf(target).map(copy));
    const href = link.getAttribute("href");
    if (touched && href) box.append(create("a", { class: "el-go", href }, "Go there"));
    articleOf(link).append(box);
    figure?.mirror(box, shown.open.signal);
    link.setAttribute("aria-describedby", box.id);
    position(box, link);
    if (box.scrollHeight > box.clientHeight) box.tabIndex = 0;
  }

  /** @param {string} type @param {(event: any) => void} listener */
  const on = (type, listener) => addEventListener(type, listener, { signal, capture: true });
  on("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    const link = linkAt(event);
    clearTimeout(timer);
    if (link) timer = setTimeout(show, LINGER / 2, link);
    else if (shown && !shown.box.contains(event.target)) timer = setTimeout(hide, LINGER);
  });
  on("pointerdown", (event) => {
    touched = event.pointerType === "touch";
    if (shown && linkAt(event) !== shown.link && !shown.box.contains(event.target)) hide();
  });
  on("focusin", (event) => {
    const link = linkAt(event);
    if (link?.matches(":focus-visible")) show(link);
    else if (link !== shown?.link && !shown?.box.contains(event.target)) hide();
  });
  on("keydown", ({ key }) => {
    touched = false;
    if (key === "Escape") hide();
  });
  on("click", (event) => {
    const link = linkAt(event);
    const note = link && ownNote(link);
    if (!note && !(link && touched && shown?.link !== link)) {
      if (event.target.closest?.("a")) setTimeout(hide);
      return;
    }
    event.preventDefault();
    event.stopPropagation(); // or the theme would follow it
    if (!note) return show(link);
    attribute(link, "aria-expanded", String(note.toggleAttribute("data-open")));
  });

  // Instant navigation doesn't move `:target`.
  onLink((link) => {
    if (link.pathname === location.pathname) setTimeout(() => shown || highlight(link), 50);
  }, signal);
  highlight(location);
  signal.addEventListener("abort", hide);
}

/** An equation's row stands for its display. @param {{hash: string}} address */
const wholeAt = (address) => targetOf(address)?.closest(":not(.el-display > *)");

/** Its target, or the copy that this page has of another's. @param {HTMLAnchorElement} link */
function previewed(link) {
  const copy = document.getElementById(link.dataset.excerpt ?? "");
  if (copy instanceof HTMLTemplateElement) return document.importNode(copy.content, true);
  return link.pathname === location.pathname ? wholeAt(link) : null;
}

/** @param {Element | DocumentFragment} target @returns {Node[]} */
function partsOf(target) {
  const first = target instanceof Element ? target : target.firstElementChild;
  if (!first || first.matches("li, .el-note")) return [...target.childNodes];
  if (first.matches(".el-figure")) return all(first, ":scope > :is(.el-panels, figcaption)");
  if (first.matches(".el-table")) return all(first, ":scope > :is(.el-scroll, .el-caption)");
  const next = first.matches("h1, h2, h3, h4, h5, h6") ? first.nextElementSibling : null;
  return next?.matches("p") ? [first, next] : [first];
}

/** The note that stands right after this link, in the margin or folded. @param {HTMLAnchorElement} link */
function ownNote(link) {
  const next = link.parentElement?.nextElementSibling;
  return next?.matches(".el-note") && next === targetOf(link) ? next : null;
}

/** @param {{hash: string}} address */
function highlight(address) {
  for (const old of all(document.body, "[data-arrived]")) old.removeAttribute("data-arrived");
  const target = wholeAt(address);
  if (target?.matches(".el-view, .el-display, .el-statement, li"))
    target.toggleAttribute("data-arrived", true);
}

/** A copy that nothing names, updates or focuses. @param {Node} node */
function copy(node) {
  const clone = node.cloneNode(true);
  if (!(clone instanceof Element)) return clone;
  for (const each of all(
    clone,
    ".el-handle, .el-keys, .el-unpin, .el-note, .el-canvas > *, .footnote-backref, .headerlink",
  ))
    each.remove();
  for (const each of all(clone, ":not(svg *)")) {
    for (const name of [
      "id",
      "data-lab",
      "data-pinned",
      "data-arrived",
      "data-gesture",
      "role",
      "tabindex",
      "aria-labelledby",
      "aria-describedby",
    ])
      each.removeAttribute(name);
    if (each.matches("button, input, select")) each.inert = true;
  }
  return clone;
}

/** On the side of the link with more room, and inside the window. @param {HTMLElement} box @param {Element} link */
function position(box, link) {
  const { top, bottom, left, width } = link.getBoundingClientRect();
  const [over, under] = [top - headerHeight(), innerHeight - bottom];
  const above = box.offsetHeight > under - 2 * EDGE && over > under;
  box.style.maxHeight = `${(above ? over : under) - 2 * EDGE}px`;
  const now = box.getBoundingClientRect();
  const last = document.documentElement.clientWidth - now.width - EDGE;
  const x = Math.max(EDGE, Math.min(left + (width - now.width) / 2, last));
  const y = above ? top - now.height - EDGE / 2 : bottom + EDGE / 2;
  Object.assign(box.style, { left: `${x - now.left}px`, top: `${y - now.top}px` });
}
