"""BokehJS as published, as the reference for what a figure on our pages should look like."""

import base64
import io
import json
from pathlib import Path

import bokeh
import numpy as np
from bokeh.core.json_encoder import serialize_json
from bokeh.core.serialization import Serializer
from PIL import Image

SCRIPT = Path(bokeh.__file__).parent / "server/static/js/bokeh.min.js"

# Each panel's pixels, and the figure's document with its present data.
_OURS = """(figure) => {
    const mounts = [...figure.querySelectorAll(".el-canvas")];
    const views = mounts.map((mount) => [...Bokeh.index].find((v) => v.el.parentElement === mount));
    const doc = views[0].model.document;
    // Bokeh would write out the whole buffer that an array is a part of.
    const writer = Bokeh.require("core/serialization/serializer").Serializer.prototype;
    const write = (window.writeArray ??= writer._encode_typed_array);
    writer._encode_typed_array = function (array) { return write.call(this, array.slice()); };
    function plain(_, value) {
        if (value?.name !== "DataRange1d") return value?.to_base64?.() ?? value;
        // The reference finds an automatic range's ends for itself.
        const range = doc.get_model_by_id(value.id);
        const [start, end] = [range._initial_start, range._initial_end].map((at) =>
            Number.isFinite(at) ? at : undefined);
        return {...value, attributes: {...value.attributes, start, end}};
    }
    return {
        json: JSON.stringify(doc.to_json(false), plain),
        sizes: mounts.map((mount) => mount.getBoundingClientRect().toJSON()),
        images: views.map((view) => view.export("png").canvas.toDataURL()),
    };
}"""
_THEIRS = """async ({json, sizes}) => {
    const boxes = sizes.map(({width, height}) => {
        const box = document.body.appendChild(document.createElement("div"));
        box.style = `width: ${width}px; height: ${height}px`;
        return box;
    });
    const doc = Bokeh.require("document").Document.from_json(JSON.parse(json));
    const views = [...(await Bokeh.embed.add_document_standalone(doc, document.body, boxes))];
    await Promise.all(views.map((view) => view.ready));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const images = doc.roots().map((root) => Bokeh.index.get(root).export("png").canvas.toDataURL());
    for (const each of [...views, ...boxes]) each.remove();
    return images;
}"""


def open_stock(context):
    page = context.new_page()
    page.add_script_tag(path=SCRIPT)
    page.evaluate("Bokeh.set_log_level('warn')")
    return page


def differing_pixels(figure, stock, results=None):
    """For each panel, how many pixels stock BokehJS draws otherwise from the same data.

    Given a lab's `results`, the reference gets them by way of Bokeh's Python, not from the page.
    """

    def refill(part):
        if part.get("name") == "ColumnDataSource" and "name" in part.get("attributes", {}):
            columns = results[part["attributes"]["name"]]
            part["attributes"]["data"] = Serializer(deferred=False).encode(columns)
        return part

    ours = figure.evaluate(_OURS)
    if results:
        ours["json"] = serialize_json(json.loads(ours["json"], object_hook=refill))
    pairs = zip(ours["images"], stock.evaluate(_THEIRS, ours), strict=True)
    return [_count(_pixels(mine), _pixels(theirs)) for mine, theirs in pairs]


def _pixels(address):
    image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    pixels = np.asarray(image.convert("RGBa"), dtype=int)
    assert pixels.any(), "nothing is drawn"
    return pixels


def _count(mine, theirs):
    assert mine.shape == theirs.shape, (mine.shape, theirs.shape)
    return int((np.abs(mine - theirs).max(axis=2) > 8).sum())
