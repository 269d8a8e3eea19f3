// Bokeh remembers a selection as row numbers, which mean other rows once a lab filters or sorts.

/** @typedef {Record<string, any>} Columns */

/**
 * @param {any} source a Bokeh data source @param {Columns} data its new columns
 * @param {boolean} follow whether its selection moves with its rows, and drops those that are gone
 */
export function replaceData(source, data, follow) {
  const { selected } = source;
  const moving = follow && !selected.is_empty();
  const chosen = new Set(moving ? Array.from(selected.indices, identity(source.data)) : []);
  source.setv({ data }, { check_eq: false });
  if (!moving) return;
  const identify = identity(data);
  selected.clear();
  selected.indices = [...Array(source.length).keys()].filter((row) => chosen.has(identify(row)));
}

/** A row is known by its `id` or, with no such column, by all its values. @param {Columns} data */
function identity(data) {
  const columns = "id" in data ? [data.id] : Object.values(data);
  return (/** @type {number} */ row) => columns.map((column) => String(column[row])).join("\0");
}
