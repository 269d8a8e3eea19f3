// Joining this page's single file from the shell that site/single_file.py wrote, and the parts that
// the whole site shares.
import { announce, download } from "../base/dom.js";
import { address, distrust, gunzipped, payload } from "../base/manifest.js";

/** @typedef {string | {text: string} | {base64: string, original?: string}} Piece */

export function mountDownload() {
  const button = document.getElementById("el-download");
  if (!button) return;
  const { shell = "", name = "" } = button.dataset;
  button.hidden = false;
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    announce("Preparing the file…", true);
    try {
      distrust([shell]); // it isn't named by its content, so a cache may hold an old one
      download(name, new Blob([await joined(shell)], { type: "text/html" }));
      announce("");
    } catch (error) {
      announce(`The download didn't work: ${/** @type {Error} */ (error).message}.`, true);
    }
    button.ariaBusy = null;
  });
}

/** @param {string} name @returns {Promise<Blob>} */
async function joined(name) {
  /** @type {Piece[]} */
  const pieces = JSON.parse(await gunzipped(name));
  return new Blob(await Promise.all(pieces.map(filled)));
}

/** @param {Piece} piece @returns {Promise<string | Blob>} */
async function filled(piece) {
  if (typeof piece === "string") return piece;
  if ("text" in piece) return joined(piece.text);
  const { base64, original } = piece;
  if (!original || location.protocol === "file:") return payload(base64);
  // The file itself is stored for offline use, and its copy isn't.
  const response = await fetch(address(original), { cache: "no-cache" }).catch(() => null);
  return response?.ok ? toBase64(await response.blob()) : payload(base64);
}

/** @param {Blob} blob @returns {Promise<string>} */
function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([blob]));
  });
}
