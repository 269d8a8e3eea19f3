from typing import Annotated

import numpy as np

from essaylab import Number, Slider, Steps, lab


@lab
def darts(
    batches: Annotated[int, Slider(1, 500, log=True)] = 2,
    seed: Annotated[int, Number(0, 9999)] = 0,
) -> Steps:
    rng, hits, thrown = np.random.default_rng(seed), 0, 0
    for done in range(1, batches + 1):
        x, y = rng.random((2, 200_000))
        hits, thrown = hits + int(np.sum(x * x + y * y < 1)), thrown + x.size
        results = {"pi": 4 * hits / thrown, "thrown": thrown}
        yield done / batches, results
    return results


darts.reseed("again", "Throw again")
