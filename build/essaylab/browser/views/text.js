// Values in sentences, titles and descriptions, and claims.
import { all, part, setText } from "../base/dom.js";

/** @param {HTMLElement} root @param {Lab} lab */
export function mountText(root, lab) {
  // A caption may hold other views, which mount themselves.
  const texts = all(root, "[data-text]").filter((each) => each.closest("[data-lab]") === root);
  const { claim } = root.dataset;
  lab.listen(root, (news) => {
    for (const element of texts) {
      const text = news.texts?.[element.dataset.text ?? ""];
      if (text !== undefined) setText(element, text);
    }
    if (claim) part(root, ":scope > .el-unmet").hidden = Boolean(lab.frame.values[claim]);
  });
}
