// Where no service worker runs, a host's `max-age` lets the browser show a page from before a
// redeploy, whose code may be gone.

/** If this page came from the browser's cache unchecked, check it. @param {AbortSignal} signal */
export async function reloadIfOld(signal) {
  if (!location.protocol.startsWith("http") || navigator.serviceWorker?.controller) return;
  // Instant navigation loads a page as a resource.
  const loads = /** @type {PerformanceResourceTiming[]} */ (
    ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  );
  const here = location.origin + location.pathname;
  const load = loads.findLast(({ name }) => name.split(/[?#]/)[0] === here);
  if (load?.transferSize !== 0 || ("type" in load && load.type === "reload")) return;
  const shown = await (await fetch(load.name, { cache: "force-cache" })).text();
  const latest = await fetch(load.name, { cache: "no-cache" });
  if (latest.ok && (await latest.text()) !== shown && !signal.aborted) location.reload();
}
