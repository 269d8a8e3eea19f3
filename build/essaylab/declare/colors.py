"""Figure colours. Each is its light form; on a dark page the browser swaps in its dark form.

All but FAINT and PAPER reach a contrast of 4.5 on their page, so they also serve as text.
"""

BLUE = "#1669b8"
ORANGE = "#c45500"
GREEN = "#00825e"
RED = "#c4203c"
PURPLE = "#9446ae"
SKY = "#0a7fa0"
GOLD = "#946e00"
GREY = "#6b7280"
INK = "#22262c"
FAINT = "#e4e7eb"
PAPER = "#fffffe"  # not pure white, so that a colour map's white stays white

PALETTE = {
    "blue": (BLUE, "#6aaefc"),
    "orange": (ORANGE, "#ffa255"),
    "green": (GREEN, "#3ecf9e"),
    "red": (RED, "#ff7a8a"),
    "purple": (PURPLE, "#d29cf0"),
    "sky": (SKY, "#66d4f0"),
    "gold": (GOLD, "#e8c44e"),
    "grey": (GREY, "#9ba3b0"),
    "ink": (INK, "#e4e7ec"),
    "faint": (FAINT, "#363b47"),
    "paper": (PAPER, "#1e2129"),
}
_VARIABLES = {light: f"var(--el-{name})" for name, (light, _) in PALETTE.items()}


def css_color(color: str) -> str:
    """A figure colour as CSS that follows the palette."""
    return _VARIABLES.get(color, color)
