"""The HTML templates, which escape whatever they are given."""

import html
import re
from typing import Any

import jinja2
from markupsafe import Markup, escape

from essaylab.declare.colors import css_color
from essaylab.render.prose.dollars import split_formulas

# Around a formula in a label, until views/labels.py sets it.
AS_HTML, AS_TEXT = "\ufdd2", "\ufdd3"
_HEADING = re.compile(r"(<th [^<>]*>(?:<button[^<>]*>|<mark>)?)([^<>]*[$\\][^<>]*)")


def marked(label: str, mark: str) -> str:
    parts = split_formulas(label)
    parts[1::2] = [mark + each + mark for each in parts[1::2]]
    return "".join(parts)


def _with_tex(heading: re.Match[str]) -> str:
    return heading[1] + str(escape(marked(html.unescape(heading[2]), AS_HTML)))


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
_environment.filters["tex"] = lambda label: escape(marked(str(label), AS_HTML))
_environment.filters["plain"] = lambda label: marked(str(label), AS_TEXT)
_environment.filters["headings"] = lambda table: Markup(_HEADING.sub(_with_tex, table))


def macro(template: str, name: str, /, **arguments: Any) -> Markup:
    module = _environment.get_template(f"{template}.html").module
    return Markup(getattr(module, name)(**arguments).strip())
