// Puts the HTML from session/tables.py in place, sorts its rows, and links them to a parameter.
import { all, attribute, create, part } from "../base/dom.js";

/** @param {HTMLElement} root @param {Lab} lab */
export function mountTable(root, lab) {
  /** @type {HTMLTableElement} */
  const table = part(root, "table");
  const [head, body] = [table.rows[0], table.tBodies[0]];
  const { select } = body.dataset;
  const sort = { column: -1, descending: false };
  /** @type {string | undefined} The table as Python last gave it. */
  let html;
  let selected = "";

  function render() {
    html ??= table.innerHTML;
    const wanted = create("table");
    wanted.innerHTML = html;
    typeset(wanted, lab.data.tex);
    const heading = wanted.rows[0].cells[sort.column];
    if (heading) {
      heading.setAttribute("aria-sort", sort.descending ? "descending" : "ascending");
      const rows = [...wanted.tBodies[0].rows];
      const order = JSON.parse(heading.dataset.order ?? "");
      for (const row of sort.descending ? order.reverse() : order)
        wanted.tBodies[0].append(rows[row]);
    }
    match(table, wanted);
    highlight();
  }

  function highlight() {
    if (!select) return;
    const key = lab.frame.controls[select].text;
    for (const row of body.rows)
      attribute(row, "aria-current", row.dataset.key === key ? "true" : null);
    if (selected && key !== selected) scrollToCurrent();
    selected = key ?? "";
  }

  /** Scrolls the table's own box, never the page. */
  function scrollToCurrent() {
    const [box, row] = [part(root, ".el-scroll"), part(table, "tr[aria-current]")];
    if (!row || root.closest("details:not([open])")) return;
    box.scrollTop = Math.min(
      row.offsetTop - head.offsetHeight,
      Math.max(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight),
    );
  }

  table.addEventListener("click", (event) => {
    const cell = /** @type {Element} */ (event.target).closest("th, td");
    if (!(cell instanceof HTMLTableCellElement)) return;
    const key = cell.parentElement?.dataset.key;
    if (select && key !== undefined) lab.send({ set: { [select]: key } }, cell);
    else if (cell.dataset.order) {
      sort.descending = cell.cellIndex === sort.column && !sort.descending;
      sort.column = cell.cellIndex;
      render();
    }
  });
  for (const button of all(table, "button")) button.removeAttribute("disabled");
  highlight();
  root.closest("details")?.addEventListener("toggle", scrollToCurrent);
  lab.listen(root, ({ tables, controls }) => {
    const news = tables?.[root.dataset.table ?? ""];
    if (news) {
      html = news.html;
      render();
      const csv = encodeURIComponent(news.csv.toWellFormed());
      part(root, "a[download]").href = `data:text/csv;charset=utf-8,${csv}`;
    } else if (controls) highlight();
  });
}

/** Put the build's formulas in a table's headings. @param {Element} table @param {LabData["tex"]} known */
function typeset(table, known) {
  for (const [tex, [, html]] of Object.entries(known)) {
    const written = create("th", {}, tex).innerHTML;
    for (const heading of all(table, "th"))
      if (heading.textContent?.includes(tex))
        heading.innerHTML = heading.innerHTML.replaceAll(written, () => html);
  }
}

/**
 * Give `shown` the content of `wanted`. Its nodes stay where they can, and with them their styles,
 * the focus, and a click that has begun.
 * @param {Element} shown @param {Element} wanted
 */
function match(shown, wanted) {
  /** @type {any[]} */
  let [old, now] = [shown.firstChild, wanted.firstChild];
  while (old || now) {
    const [nextOld, nextNow] = [old?.nextSibling, now?.nextSibling];
    if (!old) shown.append(now);
    else if (!now) old.remove();
    else if (old.nodeName !== now.nodeName) old.replaceWith(now);
    else if (old instanceof Text) old.data = now.data;
    else if (!old.isEqualNode(now)) {
      if (old.hasAttributes() || now.hasAttributes()) {
        for (const name of [...old.getAttributeNames(), ...now.getAttributeNames()])
          attribute(old, name, now.getAttribute(name));
      }
      match(old, now);
    }
    [old, now] = [nextOld, nextNow];
  }
}
