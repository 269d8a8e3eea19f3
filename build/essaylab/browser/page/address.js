// The labs' state in the page's address, as ?LAB.PARAMETER=VALUE.
import { create, onLink, targetOf } from "../base/dom.js";
import { manifest } from "../base/manifest.js";
import { showTab } from "../host/material.js";

const QUIET = 60; // a change of address costs the browser as much as a frame, so it follows the paint
const PAUSE = 350; // Safari allows 100 changes of address in 30 seconds

/** The parameters that the address sets for `lab`, unchecked: Python validates them. @param {string} lab */
export function readAddress(lab) {
  const ours = [...new URLSearchParams(location.search)].filter(([key]) =>
    key.startsWith(`${lab}.`),
  );
  return Object.fromEntries(ours.map(([key, text]) => [key.slice(lab.length + 1), text]));
}

/** Until its views are mounted, hide the first frames of a lab that the address sets. */
export function veilFirstFrames() {
  const labs = [...new URLSearchParams(location.search).keys()].map((key) => key.split(".")[0]);
  const roots = labs.map((lab) => `[data-lab="${CSS.escape(lab)}"]:not([data-mounted])`);
  const rule = `:is(${roots}) :is(.el-still, .el-result), .el-value:is(${roots}) { visibility: hidden }`;
  if (labs.length) document.documentElement.append(create("style", {}, rule));
}

/** Whether `key` names a parameter of one of `labs`. @param {Lab[]} labs @param {string} key */
const isState = (labs, key) => labs.some((lab) => key.startsWith(`${lab.name}.`));

/** An address with the labs' state. Other people's parameters stay. @param {Lab[]} labs */
function addressOf(labs, href = location.href) {
  const url = new URL(href);
  const query = new URLSearchParams([...url.searchParams].filter(([key]) => !isState(labs, key)));
  for (const lab of labs) {
    for (const [name, text] of Object.entries(lab.wanted))
      query.append(`${lab.name}.${name}`, text);
  }
  url.search = query.toString();
  return url;
}

/** @param {HTMLElement} root @param {Lab[]} labs */
export async function linkTo(root, labs) {
  await Promise.all(labs.map((lab) => lab.applied()));
  // A single file's own address means nothing on another computer.
  const hosted = manifest().single && document.querySelector('link[rel="canonical"]');
  const url = addressOf(labs, hosted instanceof HTMLLinkElement ? hosted.href : location.href);
  url.hash = root.id;
  return url.href;
}

/** @param {Lab[]} labs @param {AbortSignal} signal */
export function keepAddress(labs, signal) {
  const path = location.pathname;
  let [credit, credited] = [20, performance.now()];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  // Twenty changes can go in without delay; after that they are rationed.
  function write() {
    if (signal.aborted || location.pathname !== path) return;
    const { href } = addressOf(labs);
    if (href === location.href) return;
    credit = Math.min(20, credit + (performance.now() - credited) / PAUSE);
    credited = performance.now();
    if (credit < 1) return void later(PAUSE);
    credit -= 1;
    history.replaceState(history.state, "", href);
  }

  /** @param {number} delay */
  function later(delay) {
    clearTimeout(timer);
    timer = setTimeout(write, delay);
  }

  for (const lab of labs) {
    lab.listen(null, (news) => {
      if (news.state || lab.queue.length) later(QUIET);
    });
  }
  // The reader may be leaving, and will expect to come back to this state.
  onLink(write, signal);
  addEventListener("popstate", () => later(0), { signal });
  carryThroughLinks(labs, signal);
  carryThroughSwaps(labs, signal);
}

/** Hosts give one page several addresses. @param {Location | HTMLAnchorElement} address */
const pageAt = ({ origin, pathname }) =>
  origin + pathname.replace(/(?<=\/)index\.html$|\.html$/, "");

/** Links to this page, such as search results, keep the state unless they bring their own. @param {Lab[]} labs @param {AbortSignal} signal */
function carryThroughLinks(labs, signal) {
  const [loaded] = location.href.split("#");
  onLink((link) => {
    const written = link.getAttribute("href") ?? "";
    if (pageAt(link) !== pageAt(location) || written.startsWith("#")) return;
    const keys = [...new URLSearchParams(link.search).keys()];
    // Instant navigation fixes links within the page to the query that it was loaded with.
    if (written.startsWith(`${loaded}#`) && keys.length) link.search = location.search;
    else if (keys.some((key) => isState(labs, key))) return;
    link.pathname = location.pathname;
    link.href = addressOf(labs, link.href).href;
    setTimeout(() => link.setAttribute("href", written));
  }, signal);
}

/** @type {{page: string, labs: Lab[]} | undefined} */
let left;

/**
 * Instant navigation swaps a page for itself at the first link within it. The address restores the
 * state, but can't hold the input that Python has yet to apply.
 * @param {Lab[]} labs @param {AbortSignal} signal
 */
function carryThroughSwaps(labs, signal) {
  const page = pageAt(location);
  if (left?.page === page && addressOf(left.labs).search === location.search) {
    for (const old of left.labs) labs.find((lab) => lab.name === old.name)?.takeOver(old);
  }
  left = undefined;
  signal.addEventListener("abort", () => {
    if (labs.some((lab) => lab.queue.length)) left = { page, labs };
  });
}

/** Open the close-ups and tabs around `element`. @param {Element | null} element */
export function reveal(element) {
  for (let at = element; at; at = at.parentElement) {
    if (at instanceof HTMLDetailsElement) at.open = true;
    showTab(at);
  }
}

export function revealTarget() {
  const target = targetOf(location);
  if (!target?.closest("details, [data-lab]")) return;
  reveal(target);
  target.scrollIntoView();
}
