"""Where a panel's plots go. In a page, CSS decides that; a first frame is drawn without any."""

from typing import Any

from bokeh import models

_BAR = 30  # the pixels of a row of tabs or tools
Place = dict[str, Any]  # `left` and `share` are parts of the panel's width, and the rest pixels


def arrange(root: Any, left: float = 0, share: float = 1, top: int = 0) -> tuple[list[Place], int]:
    """A place for each plot that shows at first, and the height of them all."""
    if not root.visible:
        return [], 0
    if isinstance(root, models.Plot):
        fixed = root.sizing_mode in (None, "fixed", "stretch_height")
        height = root.height or 0
        size = {"height": height, "most": root.width if fixed else None}
        return [{"plot": root.id, "left": left, "share": share, "top": top, **size}], height
    bar = isinstance(root, models.Tabs) or getattr(root, "toolbar_location", None) == "above"
    places, bottom = [], top + _BAR * bar
    for row in _rows(root):
        part = share / max(len(row), 1)
        cells = [arrange(each, left + k * part, part, bottom) for k, each in enumerate(row) if each]
        places += [place for found, _ in cells for place in found]
        bottom += max((height for _, height in cells), default=0)
    return places, max(bottom - top, root.height or 0)


def _rows(root: Any) -> list[list[Any]]:
    if isinstance(root, models.Row):
        return [root.children]
    if isinstance(root, models.Column):
        return [[child] for child in root.children]
    if isinstance(root, models.Tabs):
        shown: list[Any] = root.tabs[root.active :][:1]
        return [[tab.child] for tab in shown]
    if isinstance(root, models.GridPlot | models.GridBox):
        cells = {(row, column): child for child, row, column, *_ in root.children}
        rows, columns = (sorted({cell[axis] for cell in cells}) for axis in (0, 1))
        return [[cells.get((row, column)) for column in columns] for row in rows]
    return []
