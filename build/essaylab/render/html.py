"""The HTML templates, which escape whatever they are given."""

from typing import Any

import jinja2
from markupsafe import Markup

from essaylab.declare.colors import PALETTE

_VARIABLES = {light: f"var(--el-{name})" for name, (light, _) in PALETTE.items()}

_environment = jinja2.Environment(
    loader=jinja2.PackageLoader("essaylab.render"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}


def css_color(color: str) -> str:
    """A figure colour as CSS that follows the palette."""
    return _VARIABLES.get(color, color)


_environment.filters["color"] = css_color


def macro(template: str, name: str, /, **arguments: Any) -> Markup:
    module = _environment.get_template(f"{template}.html").module
    return Markup(getattr(module, name)(**arguments).strip())
