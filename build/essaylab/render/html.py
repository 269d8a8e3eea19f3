"""The HTML templates, which escape whatever they are given."""

from typing import Any

import jinja2
from markupsafe import Markup

from essaylab.declare.colors import css_color

_environment = jinja2.Environment(
    loader=jinja2.PackageLoader("essaylab.render"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
_environment.filters["color"] = css_color


def macro(template: str, name: str, /, **arguments: Any) -> Markup:
    module = _environment.get_template(f"{template}.html").module
    return Markup(getattr(module, name)(**arguments).strip())
