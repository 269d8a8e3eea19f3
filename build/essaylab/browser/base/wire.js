// Reading what the build and Python send.

/** @param {string} text @returns {Uint8Array<ArrayBuffer>} */
export function fromBase64(text) {
  if ("fromBase64" in Uint8Array) return /** @type {any} */ (Uint8Array).fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * Read what session/wire.py wrote. Arrays become views of `blob`; an image's has a `shape`.
 * @param {string | object} json @param {ArrayBuffer} blob @returns {Reply}
 */
export function decode(json, blob) {
  /** @param {any} value @returns {any} */
  function revive(value) {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(revive);
    if (!("$array" in value)) {
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, revive(part)]));
    }
    const [start, end] = value.bytes;
    const Typed = Reflect.get(globalThis, `${value.$array}Array`);
    const array = new Typed(blob, start, (end - start) / Typed.BYTES_PER_ELEMENT);
    return value.shape.length > 1 ? Object.assign(array, { shape: value.shape }) : array;
  }
  const reply = typeof json === "string" ? JSON.parse(json) : json;
  return { ...reply, sources: revive(reply.sources ?? {}), values: revive(reply.values ?? {}) };
}
