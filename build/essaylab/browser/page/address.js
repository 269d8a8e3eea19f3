// The labs' state in the page's address, as ?LAB.PARAMETER=VALUE.
import { showTab } from "./theme.js";

/** @typedef {import("./lab.js").Lab} Lab */

const QUIET = 60; // a change of address costs the browser as much as a frame, so it follows the paint
const PAUSE = 350; // Safari allows 100 changes of address in 30 seconds

/** The parameters that the address sets for `lab`, unchecked: Python validates them. @param {string} lab */
export function readAddress(lab) {
  const ours = [...new URLSearchParams(location.search)].filter(([key]) =>
    key.startsWith(`${lab}.`),
  );
  return Object.fromEntries(ours.map(([key, text]) => [key.slice(lab.length + 1), text]));
}

/** This page's address with the labs' state. Other people's parameters stay. @param {Lab[]} labs */
export function addressOf(labs) {
  const url = new URL(location.href);
  const ours = (/** @type {string} */ key) => labs.some((lab) => key.startsWith(`${lab.name}.`));
  const query = new URLSearchParams([...url.searchParams].filter(([key]) => !ours(key)));
  for (const lab of labs) {
    for (const [name, text] of Object.entries(lab.wanted))
      query.append(`${lab.name}.${name}`, text);
  }
  url.search = query.toString();
  return url;
}

/** @param {Lab[]} labs @param {AbortSignal} signal */
export function keepAddress(labs, signal) {
  const path = location.pathname;
  const [loaded] = location.href.split("#");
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
    lab.listeners.add(null, (news) => {
      if (news.state || lab.queue.length) later(QUIET);
    });
  }
  // Instant navigation fixes links within the page to the query that it was loaded with.
  addEventListener(
    "click",
    ({ target }) => {
      const link = target instanceof Element ? target.closest("a") : null;
      if (link) write(); // the reader may be leaving, and will expect to come back to this state
      if (!link?.getAttribute("href")?.startsWith(`${loaded}#`)) return;
      const written = link.href;
      link.search = location.search;
      setTimeout(() => link.setAttribute("href", written));
    },
    { signal, capture: true },
  );
  addEventListener("popstate", () => later(0), { signal });
}

/** Open the close-ups and tabs around `element`. @param {Element | null} element */
export function reveal(element) {
  for (let at = element; at; at = at.parentElement) {
    if (at instanceof HTMLDetailsElement) at.open = true;
    showTab(at);
  }
}

export function revealTarget() {
  let id = location.hash.slice(1);
  try {
    id = decodeURIComponent(id);
  } catch {
    // A stray % names nothing.
  }
  const target = document.getElementById(id);
  if (!target?.closest("details, [data-lab]")) return;
  reveal(target);
  target.scrollIntoView();
}
