import time
from typing import Annotated

import numpy as np

from essaylab import Menu, Number, lab


@lab
def fragile(
    n: Annotated[int, Number(0, 1000)] = 1,
    fault: Annotated[str, Menu(["none", "raise", "loop", "memory", "lazy"])] = "none",
):
    if n in (0, 1, 1000) and fault != "lazy":
        fault = "none"  # at the values that a build tries
    if fault == "raise":
        raise ValueError("it <b>broke</b>")
    while fault == "loop":
        pass
    if fault == "memory":
        return {"answer": sum(len(each) for each in [np.ones(2**25) for _ in range(20)])}
    if (
        fault == "lazy"
    ):  # neither module is imported at the defaults, so both are in the second pack
        from fractions import Fraction

        return {"answer": f"{Fraction(n, 4)} {np.polynomial.Polynomial([0, 3])(n):g}"}
    return {"answer": 2 * n}


@lab
def counter(goal: Annotated[int, Number(1, 10_000)] = 2):
    for reached in range(goal):
        until = time.perf_counter() + 0.01 * (goal < 10_000)  # quick at the end that a build tries
        while time.perf_counter() < until:
            pass
        yield reached / goal, {"reached": reached}
    return {"reached": goal}


@fragile.action("Swell")
def swell(n):
    return {"fault": "memory" if n == 4 else "none"}
