"""Having Bokeh remember its defaults, which it would look up, copy and validate at every reading.

That is a third of the time that it takes to make a figure.
"""

import functools
from typing import Any

from bokeh.core.property.descriptors import PropertyDescriptor

_IMMUTABLE = (type(None), bool, int, float, str)


@functools.cache
def remember_defaults() -> None:
    descriptor: Any = PropertyDescriptor
    find_default, find_unstable = descriptor.instance_default, descriptor.has_unstable_default
    defaults: dict[tuple[Any, type], Any] = {}
    unstable: dict[tuple[Any, type], bool] = {}

    def has_unstable_default(self: Any, model: Any) -> bool:
        if (key := (self, type(model))) not in unstable:
            unstable[key] = find_unstable(self, model)
        return unstable[key]

    def instance_default(self: Any, model: Any) -> Any:
        if self.name in (model.themed_values() or ()) or has_unstable_default(self, model):
            return find_default(self, model)
        if (key := (self, type(model))) in defaults:
            return defaults[key]
        if isinstance(value := find_default(self, model), _IMMUTABLE):
            defaults[key] = value
        return value

    descriptor.instance_default = instance_default
    descriptor.has_unstable_default = has_unstable_default
