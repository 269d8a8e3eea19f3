"""Values as text: in sentences, descriptions and table cells."""

import contextlib
import datetime
import functools
import math
import re
import string
from collections.abc import Mapping
from typing import Any

from essaylab.declare.controls import readable
from essaylab.declare.types import LabError

_MINUS_ZERO = re.compile(r"-[0.]+(%|e\+00)?")


def show(value: Any, spec: str = "") -> str:
    """`value` under the format `spec`. Floats default to four significant digits."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "—"
    if isinstance(value, float) and math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if not spec and isinstance(value, bool):
        return "yes" if value else "no"
    if not spec and isinstance(value, float | complex):
        spec = ",.0f" if isinstance(value, float) and 9999.5 <= abs(value) < 1e9 else ".4g"
    try:
        if isinstance(value, datetime.date) and spec and not re.search("%.", spec):
            raise ValueError  # strftime would give the format back as it is
        text = format(value, spec)
    except (TypeError, ValueError):
        raise LabError(
            f"The format `{spec}` doesn't suit the value {value!r}. "
            "Use a Python format for its type, such as `.3f`, `.0%`, `,d` or `%d %B %Y`."
        ) from None
    text = readable(text) if spec.endswith("g") and not isinstance(value, complex) else text
    return text[1:] if isinstance(value, float) and _MINUS_ZERO.fullmatch(text) else text


def show_floats(values: list[float], spec: str) -> list[str]:
    """`show` for a whole column, with less work for each cell."""
    if spec and not spec.endswith("g") and math.isfinite(sum(values)):
        with contextlib.suppress(ValueError):  # `show` explains it
            texts = [format(value, spec) for value in values]
            return [t[1:] if t[0] == "-" and _MINUS_ZERO.fullmatch(t) else t for t in texts]
    return [show(value, spec) for value in values]


@functools.lru_cache(maxsize=1024)
def _pieces(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    try:
        return list(string.Formatter().parse(template))
    except ValueError as error:
        raise LabError(f"In {template!r}: {error}. Write {{{{ and }}}} for braces.") from None


def fields(template: str) -> list[str]:
    """The names in a template such as "RMS {rms:.3f}"."""
    return [name for _, name, _, _ in _pieces(template) if name is not None]


def fill(template: str, values: Mapping[str, Any]) -> str:
    return "".join(
        literal + ("" if name is None else _converted(show(values[name], spec or ""), conversion))
        for literal, name, spec, conversion in _pieces(template)
    )


def _converted(text: str, conversion: str | None) -> str:
    """`!m` is for a formula, and `!t` for a term in one, whose sign mustn't escape a power."""
    if conversion not in ("m", "t"):
        return text
    text = re.sub(r"(?<![^\s(e])-", "−", text)
    return f"({text})" if conversion == "t" and re.match(r"[−+]|.*×", text) else text
