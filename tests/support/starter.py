"""Trying the essay that `essaylab new` writes."""

_ORANGE_PIXELS = """(canvases) => canvases.reduce((count, canvas) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    for (let at = 0; at < data.length; at += 4) count += data[at] === 196 && data[at + 1] === 85;
    return count;
}, 0)"""


def try_starter(reader, page):
    """Move its slider, and see the sentence, the data and the painted curve follow."""
    figure = reader.open(page.as_uri()).figure("beats", "plot")
    before = figure.locator("canvas").evaluate_all(_ORANGE_PIXELS)
    reader.set("beats", "second", 25)
    assert reader.value("beats", "rate") == "5.0"
    assert min(reader.source("beats", "plot", "wave")["swell"][:120]) < 0.02
    assert figure.locator("canvas").evaluate_all(_ORANGE_PIXELS) > before > 100


def try_folder_and_download(reader, site, downloads):
    try_starter(reader, page := site / "index.html")
    try_starter(reader, reader.save_essay(page.as_uri(), downloads))
