// One BokehJS document for each figure, fed from its lab's results.
import { Painter } from "./painter.js";
import { replaceData } from "./selection.js";

export class Plot {
  /** @type {any} Bokeh's manager of this document's views. */
  views;
  /** @type {Map<string, any>} */
  #found = new Map();
  /** @type {WeakSet<object>} The selections that the author or the lab made, which go by position. */
  #given = new WeakSet();

  /** @param {FigureData} data @param {Map<string, string>} colors the colours to swap */
  constructor(data, colors) {
    this.data = data;
    this.colors = colors;
    const json = JSON.stringify(data.doc).replace(
      /(?<=")#[0-9a-f]{6,8}(?=")/gi,
      (color) => colors.get(color) ?? color,
    );
    this.document = Bokeh.require("document").Document.from_json(JSON.parse(json));
    for (const id of Object.values(data.sources)) {
      const source = this.model(id);
      if (source) this.#given.add(source.selected.indices);
    }
  }

  /**
   * Bokeh's own embedding, with a pause between its steps.
   * @param {HTMLElement[]} mounts one for each panel @param {() => unknown} pause
   */
  async show(mounts, pause) {
    const painter = new Painter(mounts[0]);
    this.painter = painter;
    this.views = new (Bokeh.require("core/view_manager").ViewManager)([], Bokeh.index);
    this.document.views_manager = this.views;
    for (const [k, root] of this.document.roots().entries()) {
      await pause();
      const view = await this.views.build_view(root);
      await pause();
      view.build(mounts[k]);
      Bokeh.index.add(view);
    }
    for (const view of this.views.all_views()) {
      if (!view.throttled_paint) continue;
      const paint = () => view.repaint();
      view.throttled_paint = Object.assign(async () => painter.request(paint), { stop() {} });
    }
  }

  /** @param {Partial<Frame>} news */
  update({ sources = {}, values = {} }) {
    const changes = this.#changes(values);
    // A filter's rows and an axis's categories suit only the data that they came with.
    const early = new Set(
      [...changes.keys()].filter((model) => model.compute_indices || model.type === "FactorRange"),
    );
    for (const model of early) {
      model.setv(changes.get(model), { silent: true });
      model.configure?.();
    }
    for (const [result, id] of Object.entries(this.data.sources)) {
      const source = result in sources && this.model(id);
      if (!source) continue;
      const columns = Object.entries(sources[result]).map(([name, column]) => [
        name,
        this.#convert(column),
      ]);
      replaceData(source, Object.fromEntries(columns), !this.#given.has(source.selected.indices));
    }
    for (const [model, properties] of changes) {
      model.setv(properties, { check_eq: !early.has(model) });
      if (model.type === "Selection") this.#given.add(model.indices);
    }
  }

  /** A model's properties change together, as a range's ends must. @param {Frame["values"]} values */
  #changes(values) {
    /** @type {Map<any, Record<string, any>>} */
    const changes = new Map();
    for (const { model: id, property, value: name, spec } of this.data.bindings) {
      if (!(name in values)) continue;
      const model = this.model(id);
      let value = this.#convert(
        ArrayBuffer.isView(values[name]) ? [.../** @type {any} */ (values[name])] : values[name],
      );
      if (value === null && !model.properties[property].valid(null)) value = Number.NaN;
      // An automatic range keeps only the ends that it was first given.
      if (model.type === "DataRange1d") model[`_initial_${property}`] = value;
      changes.set(model, { ...changes.get(model), [property]: spec ? { ...spec, value } : value });
    }
    return changes;
  }

  /** @param {string} id */
  model(id) {
    return this.document.get_model_by_id(id);
  }

  /** The ids of the renderers in a key that have nothing to draw just now. @returns {string[]} */
  absent() {
    const hidden = this.data.bindings.filter(({ property }) => property === "visible");
    return this.data.keyed.filter((id) => {
      const { glyph, data_source: source, visible } = this.model(id);
      if (!visible && hidden.some(({ model }) => model === id)) return true;
      const places = [...glyph].filter((each) => each.dimension && !each.is_unset);
      const columns = places.map((each) => source.get_column(each.get_value()?.field));
      return columns.some((column) => column?.every(Number.isNaN));
    });
  }

  /** @param {any} value @returns {any} */
  #convert(value) {
    if (Array.isArray(value)) return value.map((each) => this.#convert(each));
    if (value?.shape)
      return Bokeh.require("core/util/ndarray").ndarray(value, { shape: value.shape });
    return this.colors.get(value) ?? value;
  }

  /** The view of the plot with this id. @param {string} id */
  view(id) {
    if (!this.#found.has(id)) this.#found.set(id, this.views.find_one_by_id(id));
    return this.#found.get(id);
  }

  /** The index of the panel that holds this plot. @param {string} id @returns {number} */
  panelOf(id) {
    return this.document.roots().indexOf(this.view(id).root.model);
  }

  /** A canvas or an SVG element for each panel. @param {"png" | "svg"} kind @returns {any[]} */
  pictures(kind) {
    this.painter?.flush();
    return this.document
      .roots()
      .map((/** @type {any} */ root) => this.view(root.id).export(kind).canvas);
  }

  remove() {
    this.painter?.stop();
    // A paint that is already due would otherwise run on what is left of the view.
    for (const view of this.views?.all_views() ?? []) if (view.repaint) view.repaint = () => {};
    for (const view of [...(this.views ?? [])]) view.remove();
    this.document.clear();
    const { documents } = Bokeh.require("document");
    documents.splice(documents.indexOf(this.document), 1);
  }
}
