// Values in sentences, titles and descriptions, and claims.
import { all, part, setText } from "../base/dom.js";

/** @param {HTMLElement} root @param {Lab} lab */
export function mountText(root, lab) {
  // A caption may hold other views, which mount themselves.
  const texts = all(root, "[data-text]").filter((each) => each.closest("[data-lab]") === root);
  const { claim } = root.dataset;
  lab.listen(root, () => {
    const words = root.matches(".el-view") ? lab.frame : lab.wordsAt(root);
    for (const element of texts) {
      const text = words.texts[element.dataset.text ?? ""];
      setText(element, text);
      // A title keeps the room of its longest text, so that the plot under it holds still.
      if (text.length > (element.dataset.room?.length ?? Infinity)) element.dataset.room = text;
    }
    if (claim) part(root, ":scope > .el-unmet").hidden = Boolean(words.values[claim]);
  });
}
