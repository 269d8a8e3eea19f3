// Keeps a built table current, sorts it, and links its rows to a parameter.
import { attribute, create, part, setText } from "../base/dom.js";

/** @param {HTMLElement} root @param {import("../base/lab.js").Lab} lab */
export function mountTable(root, lab) {
  const { table: name = "", select = "" } = root.dataset;
  const colors = new Map(Object.entries(JSON.parse(root.dataset.colors ?? "{}")));
  /** @type {HTMLTableElement} */
  const table = part(root, "table");
  const [head, body] = [part(table, "thead tr"), table.tBodies[0]];
  const sort = { column: -1, descending: false };
  const data = () => lab.frame.tables[name];

  /** Rows and cells are reused, so that the focus stays where it is. @param {Element} parent @param {number} count @param {(index: number) => Element} make */
  function resize(parent, count, make) {
    while (parent.children.length > count) parent.lastElementChild?.remove();
    while (parent.children.length < count) parent.append(make(parent.children.length));
    return /** @type {HTMLElement[]} */ ([...parent.children]);
  }

  /** @param {HTMLElement} cell @param {number} column @param {string} text @param {"button" | "mark" | null} wrapper */
  function fill(cell, column, text, wrapper) {
    if ((cell.firstElementChild?.localName ?? null) !== wrapper) {
      cell.replaceChildren(...(wrapper ? [create(wrapper)] : []));
    }
    setText(cell.firstElementChild ?? cell, text);
    attribute(cell, "class", data().numeric[column] ? "el-numeric" : null);
    const color = cell.localName === "th" && colors.get(text);
    attribute(cell, "data-swatch", color ? "" : null);
    if (color) cell.style.setProperty("--el-swatch", color);
  }

  function render() {
    const { head: names, columns, marks, orders, keys, csv } = data();
    for (const [column, cell] of resize(head, names.length, () =>
      create("th", { scope: "col" }),
    ).entries()) {
      fill(cell, column, names[column], orders.length ? "button" : null);
      const direction = sort.descending ? "descending" : "ascending";
      attribute(cell, "aria-sort", column === sort.column ? direction : null);
    }
    const order = [...(orders[sort.column] ?? marks.keys())];
    if (sort.descending) order.reverse();
    for (const [place, row] of resize(body, order.length, () => create("tr")).entries()) {
      const index = order[place];
      attribute(row, "data-key", keys?.[index] ?? null);
      const cells = resize(row, names.length, (k) =>
        k ? create("td") : create("th", { scope: "row" }),
      );
      for (const [column, cell] of cells.entries()) {
        const wrapper = keys && !column ? "button" : names[column] === marks[index] ? "mark" : null;
        fill(cell, column, columns[column][index], wrapper);
      }
    }
    part(root, "a[download]").href =
      `data:text/csv;charset=utf-8,${encodeURIComponent(csv.toWellFormed())}`;
  }

  let selected = "";
  function highlight() {
    const key = lab.frame.controls[select].text;
    for (const row of body.rows) {
      const on = row.dataset.key === key;
      attribute(row, "aria-current", on ? "true" : null);
      if (on && selected && key !== selected) scrollWithin(row);
    }
    selected = key;
  }

  /** Scrolls the table's own box, never the page. @param {HTMLElement} row */
  function scrollWithin(row) {
    if (root.closest("details:not([open])")) return;
    const box = part(root, ".el-scroll");
    const top = row.offsetTop - head.offsetHeight;
    box.scrollTop = Math.min(
      top,
      Math.max(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight),
    );
  }

  table.addEventListener("click", (event) => {
    const cell = /** @type {Element} */ (event.target).closest("th, td");
    if (!(cell instanceof HTMLTableCellElement)) return;
    const key = cell.parentElement?.dataset.key;
    if (key !== undefined) lab.send({ set: { [select]: key } }, cell);
    else if (cell.parentElement === head && data().orders.length) {
      sort.descending = cell.cellIndex === sort.column && !sort.descending;
      sort.column = cell.cellIndex;
      render();
      if (select) highlight();
    }
  });
  render();
  if (select) highlight();
  root.closest("details")?.addEventListener("toggle", () => {
    const row = part(table, "tr[aria-current]");
    if (row) scrollWithin(row);
  });
  lab.listeners.add(root, (news) => {
    if (news.tables?.[name]) render();
    if (select && (news.tables?.[name] || news.controls)) highlight();
  });
}
