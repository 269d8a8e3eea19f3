"""The seed parameter of a lab that draws random numbers."""

from typing import Annotated

from essaylab import Number

Seed = Annotated[int, Number(0, 999_999, label="Seed")]
