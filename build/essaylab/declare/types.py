"""Annotations for lab files, and the errors that declarations raise."""

from collections.abc import Generator, Mapping
from typing import Any, TypeAlias

Results: TypeAlias = Mapping[str, Any]
Steps: TypeAlias = Generator[float | tuple[float, Results], None, Results]
PointList: TypeAlias = tuple[tuple[float, ...], ...]
Figure: TypeAlias = Any  # a bokeh.plotting.figure, which the browser can't import


class LabError(Exception):
    """A lab breaks a rule of essaylab. The message says how to mend it."""


class BadValueError(ValueError):
    """A parameter was given a value that its control doesn't allow."""
