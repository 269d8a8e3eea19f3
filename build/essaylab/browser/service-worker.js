// Keeps one whole version of the site for reading offline. The build puts SITE before this code.
//
// A stored page is shown only when the host fails, so a redeploy shows at once. Pages name their
// code by its digest, so no page can meet another version's code.

/** @type {any} */
const worker = self;
const { scope } = worker.registration;
const PREFIX = `essaylab ${scope} `; // other sites on this origin have other scopes
const CACHE = PREFIX + SITE.version;
const ASSETS = "assets/essaylab/";
const WITHHELD = [403, 404, 410]; // as a host answers for its own settings, such as _headers
const files = new Set(Object.keys(SITE.sizes));

/** @param {string} name */
const urlOf = (name) => scope + name.split("/").map(encodeURIComponent).join("/");
/** @param {string} name */
const hashed = (name) => name.startsWith(ASSETS) && /-[0-9a-f]{12}\.\w+$/.test(name);
const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** @param {string} name @param {string[]} cacheNames */
async function stored(name, cacheNames) {
  for (const cacheName of cacheNames) {
    const response = await caches.match(urlOf(name), { cacheName, ignoreVary: true });
    if (response) return response;
  }
}

/** A hashed file can come from any cache, unless it was cut short. @param {string} name */
async function downloadHashed(name) {
  for (const cache of /** @type {RequestCache[]} */ (["default", "reload"])) {
    const old = cache === "default" && (await stored(name, await ourCaches()));
    const response = await copied(old || (await fetch(urlOf(name), { cache })));
    if (response.ok && (await response.clone().blob()).size >= SITE.sizes[name]) return response;
  }
  throw new Error(`Couldn't fetch ${name}`);
}

/** Labs don't need any other file, so null will do if it doesn't come. @param {string} name */
const downloadOther = (name) =>
  fetch(urlOf(name), { cache: "reload" })
    .then(copied)
    .catch(() => null);

/** A redirected response may not answer a navigation, but its copy may. @param {Response} response */
async function copied(response) {
  const { status, headers } = response;
  return new Response(await response.blob(), { status, headers });
}

/** Store the files that aren't yet. Returns those that failed, but may work when online. */
async function fill() {
  const cache = await caches.open(CACHE);
  const waiting = [...files];
  /** @type {string[]} */
  const failed = [];
  const drain = async () => {
    for (let name = waiting.pop(); name; name = waiting.pop()) {
      const kept = await stored(name, [CACHE]);
      if (kept?.ok) continue;
      const response = await (hashed(name) ? downloadHashed(name) : downloadOther(name));
      // A refusal is stored too, and so is known again without a network.
      if (response?.ok || (response && WITHHELD.includes(response.status)))
        await cache.put(urlOf(name), response);
      else if (!kept) failed.push(name);
    }
  };
  await Promise.all([drain(), drain(), drain(), drain()]).finally(() => waiting.splice(0));
  return failed.sort();
}

/** @param {any} event */
async function install(event) {
  // Without a route, Chromium loads a page beside a starting worker, perhaps from its HTTP cache,
  // and gives that to the worker's own fetch.
  await event.addRoutes?.({ condition: { requestMode: "navigate" }, source: "fetch-event" });
  const existed = await caches.has(CACHE);
  try {
    await fill();
    const latest = await (await fetch(location.href, { cache: "reload" })).text();
    if (!latest.includes(SITE.version))
      throw new Error("The site changed while it was being stored");
  } catch (error) {
    if (!existed) await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

/** The version before this one stays, for pages that are still open. */
async function activate() {
  const older = (await ourCaches()).filter((name) => name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * A page sends the assets that it needs. It is told which of the site's files aren't stored, or
 * null if its labs won't work offline. @param {MessageEvent<string[]>} event
 */
async function report({ data, ports }) {
  const current = data.every((name) => files.has(ASSETS + name));
  const failed = current && (await fill().catch(() => null));
  ports[0].postMessage(failed ? [...failed, ...SITE.large] : null);
}

/** @param {Request} request @param {string} name */
async function answer(request, name) {
  const retry = new URL(request.url).search;
  if (hashed(name) && !retry) return (await stored(name, await ourCaches())) ?? fetch(request);
  const range = request.headers.get("range");
  // A copy of a media element's request would lose its range.
  const fresh = await (range
    ? fetch(request.url, { cache: "no-cache", headers: { range } })
    : fetch(request, { cache: "no-cache" })
  ).catch(() => Response.error());
  const kept = (fresh.type === "error" || fresh.status >= 500) && (await stored(name, [CACHE]));
  if (!kept) return fresh;
  return kept.ok && range ? partOf(kept, range) : kept;
}

/** Media elements can't seek without ranges. @param {Response} response @param {string} range */
async function partOf(response, range) {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(range) ?? [];
  if (!first && !last) return response;
  const body = await response.blob();
  const start = first ? Number(first) : Math.max(0, body.size - Number(last));
  const part = body.slice(start, first && last ? Number(last) + 1 : body.size, body.type);
  const span = part.size ? `${start}-${start + part.size - 1}` : "*";
  return new Response(part, {
    status: part.size ? 206 : 416,
    headers: { "Content-Range": `bytes ${span}/${body.size}`, "Content-Length": `${part.size}` },
  });
}

/** @param {any} event */
function route(event) {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = decodeURIComponent(request.url.slice(scope.length).replace(/[?#].*/, ""));
  // Some hosts redirect page.html to page.
  const names = [path.replace(/(^|\/)$/, "$1index.html"), `${path}.html`];
  const name = names.find((each) => files.has(each) || hashed(each));
  if (name) event.respondWith(answer(request, name));
  else if (files.has(`${path}/index.html`)) {
    const folder = request.url.replace(/(?=[?#]|$)/, "/");
    event.respondWith(fetch(request).catch(() => Response.redirect(folder)));
  }
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install(event)));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(report(event)));
worker.addEventListener("fetch", route);
