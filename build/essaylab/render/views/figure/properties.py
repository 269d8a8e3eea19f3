"""Reading a Bokeh property, and whether a value from a lab suits one."""

from typing import Any

import numpy as np
from bokeh.core.properties import DataSpec, NumberSpec, StringSpec
from bokeh.core.property.vectorization import Value

from essaylab.session import wire
from essaylab.session.results import items


def fixed(model: Any, name: str, otherwise: Any = None) -> Any:
    """A property's value, if the model has it and it is the same for every row."""
    if name not in model.properties():  # Bokeh is slow to word the error for a missing attribute
        return otherwise
    value = model.lookup(name).get_value(model)
    if name in model.dataspecs():
        return value.value if isinstance(value, Value) else otherwise
    return value


def accepts(model: Any, name: str, result: Any) -> bool:
    kind, value = model.lookup(name).property, _as_sent(result)
    if value is None or (isinstance(kind, NumberSpec | StringSpec) and not isinstance(value, list)):
        return True
    if isinstance(value, str) and name.endswith("color"):
        if "(" in value or value in ("", "none", "transparent"):
            return True  # the browser knows more of CSS than Bokeh's Python does
        value = value.lower()
    kind = kind.value_type if isinstance(kind, DataSpec) else kind
    return any(kind.is_valid(each) for each in (value, _tupled(value)))


def _as_sent(value: Any) -> Any:
    if isinstance(value, np.ndarray | list | tuple):
        return [_as_sent(each) for each in (items(value) if hasattr(value, "dtype") else value)]  # type: ignore[arg-type]
    value = wire.encode(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _tupled(value: Any) -> Any:
    """JSON has no tuples, which Bokeh's Python tells from lists."""
    if not isinstance(value, list):
        return value
    return [_tupled(row) for row in value] if list in map(type, value) else tuple(value)
