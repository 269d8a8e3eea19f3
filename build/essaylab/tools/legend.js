// Bokeh lays out a legend with CSS, which a build lacks. Its swatches are Bokeh's own here too.

const [ROW, SWATCH, MARGIN] = [23, 20, 20];

/** @param {any} view a plot's @param {any} legend a model @param {any} pen */
export function drawLegend(view, legend, pen) {
  const rows = legend.items.flatMap((/** @type {any} */ item) =>
    item.get_labels_list_from_label_prop().map((/** @type {string} */ label) => ({ item, label })),
  );
  if (!rows.length) return;
  pen.save();
  pen.font = `${legend.label_text_font_size} ${legend.label_text_font}`;
  pen.textBaseline = "middle";
  const labels = rows.map((/** @type {any} */ { label }) => pen.measureText(label).width);
  const [width, height] = [SWATCH + 5 + Math.max(...labels), ROW * rows.length];
  const { left, right, top, bottom } = view.frame.bbox;
  const x = /left/.test(legend.location) ? left + MARGIN : right - MARGIN - width;
  const y = /bottom/.test(legend.location) ? bottom - MARGIN - height : top + MARGIN;
  pen.fillStyle = legend.background_fill_color ?? "transparent";
  pen.fillRect(x - 8, y - 8, width + 16, height + 16);
  for (const [k, { item, label }] of rows.entries()) {
    const box = [x, x + SWATCH, y + k * ROW, y + k * ROW + SWATCH];
    for (const renderer of item.renderers) {
      const field = item.get_field_from_label_prop();
      view.views.find_one(renderer)?.draw_legend(pen, ...box, field, label, item.index);
    }
    pen.fillStyle = legend.label_text_color;
    pen.fillText(label, x + SWATCH + 5, y + k * ROW + SWATCH / 2);
  }
  pen.restore();
}
