// The page's manifest, and loading the files that it names. Everything loads as a classic script,
// because file:// allows nothing else.

import { create } from "./dom.js";
import { fromBase64 } from "./wire.js";

/** @returns {Manifest} */
export function manifest() {
  const meta = /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="essaylab"]'));
  return JSON.parse(meta.content);
}

const folder = /** @type {HTMLScriptElement} */ (document.currentScript).src || location.href;

/** @param {string} name */
export const address = (name) => new URL(name, folder);

/** @type {Map<string, string | string[]>} Base64, or the names of a large payload's parts. */
const payloads = new Map();
/** @type {Map<string, Promise<void>>} */
const loads = new Map();
const failed = new Set();

/** Payload scripts call this. @param {string} name @param {string | string[]} text */
export function receive(name, text) {
  payloads.set(name, text);
}

/**
 * Run a script once. A truncated one loads without an error event, so `worked` has the last word.
 * @param {string} name @param {() => unknown} worked
 */
export function load(name, worked) {
  if (!loads.has(name)) {
    const loading = (manifest().single ? runInline(name) : fetchScript(name)).then(() => {
      if (worked()) return;
      loads.delete(name);
      failed.add(name);
      throw new Error(`the file ${name} is missing or incomplete`);
    });
    loads.set(name, loading);
  }
  return /** @type {Promise<void>} */ (loads.get(name));
}

/** @param {string} name @returns {Promise<string>} */
export async function payload(name) {
  if (!payloads.has(name)) await load(name, () => payloads.has(name));
  const text = payloads.get(name) ?? "";
  return Array.isArray(text) ? (await Promise.all(text.map(payload))).join("") : text;
}

/** The text in a gzipped payload. @param {string} name */
export async function gunzipped(name) {
  const packed = new Blob([fromBase64(await payload(name))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/** A single file holds its payloads as they are, and BokehJS as one more. @param {string} name */
async function runInline(name) {
  await parsed();
  if (!manifest().bokeh?.includes(name) || !payloads.has(name)) return;
  document.head.appendChild(create("script", {}, await gunzipped(name))).remove();
}

/** Fetch these afresh next time, since one of them may be damaged. @param {string[]} names */
export function distrust(names) {
  for (const name of manifest().single ? [] : names) {
    const parts = payloads.get(name);
    if (Array.isArray(parts)) distrust(parts);
    payloads.delete(name);
    loads.delete(name);
    failed.add(name);
  }
}

/** @param {string} name */
function fetchScript(name) {
  return new Promise((settle) => {
    const script = document.createElement("script");
    script.src = address(name).href + (failed.has(name) ? `?retry=${Date.now()}` : "");
    script.onload = script.onerror = () => settle(script.remove());
    // Not in the head, where instant navigation would remove it.
    document.documentElement.append(script);
  });
}

/** Resolves when the whole document has been read. */
export function parsed() {
  return new Promise((resolve) => {
    if (document.readyState !== "loading") resolve(null);
    else document.addEventListener("DOMContentLoaded", resolve);
  });
}
