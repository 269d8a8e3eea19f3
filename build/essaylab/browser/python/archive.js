/**
 * Read the pack format that pack/archive.py writes. The files are views of `bytes`, not copies.
 * @param {Uint8Array} bytes
 * @returns {Map<string, Uint8Array>}
 */
export function unpack(bytes) {
  let start = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const files = new Map();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)))) {
    files.set(path, bytes.subarray(start, start + size));
    start += size;
  }
  return files;
}
