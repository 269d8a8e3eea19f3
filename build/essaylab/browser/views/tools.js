// The small buttons under a view: reset, copy link, source, downloads, retry and stop.
import { all, announce, create, download } from "../base/dom.js";
import { gunzipped, manifest } from "../base/manifest.js";
import { asPng, asSvg } from "./picture.js";

const PATIENCE = 300; // ms

/** @param {HTMLElement} root @param {Lab} lab @param {() => Promise<string>} link @param {import("./figure.js").Figure | null} figure */
export function mountTools(root, lab, link, figure) {
  const file = `${lab.name}-${root.dataset.figure}`;
  let awaitingData = false;
  /** @param {"png" | "svg"} kind */
  async function pictures(kind) {
    await figure?.draw();
    if (!figure?.plot) throw new Error("the figure isn't drawn");
    return figure.plot.pictures(kind);
  }
  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const tools = {
    reset: (button) => lab.send({ reset: true }, button),
    stop: () => lab.stop(),
    retry: (button) => (figure?.fault ? figure.retry() : lab.retry(button)),
    link: () => copyLink(root, link()),
    python: () => showCode(root, lab.name),
    data(button) {
      awaitingData = true;
      lab.send({ data: Object.keys(figure?.data.sources ?? {}) }, button);
    },
    undo: (button) => lab.restore(button),
    async image() {
      asPng(root, await pictures("png")).toBlob((blob) => blob && download(`${file}.png`, blob));
    },
    async svg() {
      download(`${file}.svg`, asSvg(root, await pictures("svg")));
    },
  };
  for (const button of all(root, ":scope > * [data-tool]")) {
    button.addEventListener("click", async () => {
      try {
        await tools[button.dataset.tool ?? ""](button);
      } catch (error) {
        announce(`That didn't work: ${/** @type {Error} */ (error).message}.`, true);
      }
    });
  }
  lab.listen(null, ({ csv }) => {
    if (!csv || !awaitingData) return;
    awaitingData = false;
    download(`${file}.csv`, new Blob([csv], { type: "text/csv" }));
  });
}

/** @param {HTMLElement} root @param {Promise<string>} link */
async function copyLink(root, link) {
  const slow = setTimeout(announce, PATIENCE, "The link will be copied once Python answers.", true);
  link.then(() => clearTimeout(slow));
  try {
    // Safari allows a write only during the click, but lets its content come later.
    const text = link.then((href) => new Blob([href], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    announce("Link copied.", true);
  } catch {
    const field = create("input", { readonly: "", value: await link, "aria-label": "Link" });
    showDialog(root, "Copy this link", field);
    field.select();
  }
}

/** @param {HTMLElement} root @param {string} lab */
async function showCode(root, lab) {
  const code = create("div");
  const listings = JSON.parse(await gunzipped(manifest().packs?.listings ?? ""));
  code.innerHTML = listings[lab]; // escaped by the build
  showDialog(root, `The Python behind “${lab}”`, code);
}

/** @param {HTMLElement} root @param {string} title @param {HTMLElement} content */
function showDialog(root, title, content) {
  const close = create("button", { type: "button", class: "el-action" }, "Close");
  const header = create("div", { class: "el-dialog-head" }, create("h2", {}, title), close);
  const dialog = create("dialog", { class: "el-dialog", "aria-label": title }, header, content);
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  root.after(dialog);
  dialog.showModal();
}
