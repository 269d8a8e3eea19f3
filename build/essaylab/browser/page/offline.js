// Registering the service worker, and saying when the site can be read offline.
import { all, announce } from "../base/dom.js";
import { address, manifest } from "../base/manifest.js";

// Asking for persistent storage is no cure: Safari decides for itself, and Firefox would prompt.
const EXPIRY = navigator.vendor.startsWith("Apple")
  ? " This browser may delete its copy after a week without a visit."
  : "";

/** Call once Python is live, so that the download competes with nothing. */
export async function keepOffline() {
  const { offline } = manifest();
  if (!offline || !location.protocol.startsWith("http") || !isSecureContext) return;
  try {
    const registration = await navigator.serviceWorker.register(address(offline), {
      updateViaCache: "none",
    });
    const first = !registration.active;
    await registration.update().catch(() => {}); // fails when already offline
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (worker && worker.state !== "activated" && worker.state !== "redundant") {
      await new Promise((resolve) =>
        worker.addEventListener("statechange", resolve, { once: true }),
      );
    }
    if (worker?.state !== "activated") throw new Error("The site couldn't be stored");
    const absent = await absentFiles(worker);
    if (!absent) throw new Error("This page's labs aren't stored");
    const others = absent.length > 3 ? ` and ${absent.length - 3} more` : "";
    const except = absent.length ? `, except for ${absent.slice(0, 3).join(", ")}${others}` : "";
    say(`Ready to read offline${except}.${EXPIRY}`, except ? "partial" : "ready");
    if (first) announce(`This site is now ready to read offline${except}.`, true);
  } catch {
    say("This browser didn't store the site, so it needs a connection.", "refused");
  }
}

/**
 * Have the worker store whatever it lacks, and tell which files still need the network.
 * @param {ServiceWorker} worker @returns {Promise<string[] | null>}
 */
function absentFiles(worker) {
  const { script, packs = {}, bokeh = [] } = manifest();
  const { port1, port2 } = new MessageChannel();
  worker.postMessage([script, ...Object.values(packs), ...bokeh], [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** @param {string} text @param {string} state */
function say(text, state) {
  for (const note of all(document.body, ".el-offline")) {
    note.textContent = text;
    note.dataset.offline = state;
  }
}

/** A built site once served at this address must not answer for a preview. */
export async function dropOffline() {
  const registration = await navigator.serviceWorker?.getRegistration();
  if (registration?.active?.scriptURL.endsWith("/essaylab-offline.js"))
    await registration.unregister();
}
