"""Shortening the paths that BokehJS writes, to a tenth of a pixel."""

import re

import numpy as np

_COMMAND = re.compile(r"M[^MACQZ]*|L[^MACQZ]*|[ACQZ][^A-Z]*")  # straight lines come in runs
_TOLERANCE = 0.1  # pixels by which a shortened line may stray
_FAR = 1e6  # beyond which browsers drop a path


def shorten(path: str) -> str:
    """`path` has absolute commands. The result's are relative, so that like marks compress."""
    pieces, here, start = [], np.zeros(2), np.zeros(2)
    for command in _COMMAND.findall(path):
        letter, numbers = command[0], np.array(command[1:].replace("L", "").split(), dtype=float)
        if letter == "Z":
            pieces.append("z")
            here = start
            continue
        shape, numbers = np.split(numbers, [5 if letter == "A" else 0])
        points = numbers.reshape(-1, 2)
        if letter in "ML":
            points = _corners(points)
        points = np.round(points.clip(-_FAR, _FAR), 1)
        steps = np.diff(points, axis=0, prepend=[here]) if letter in "ML" else points - here
        if letter == "M":  # and any further pairs are lines
            start = points[0]
        # Rounded up, the radius of a half circle would flatten it. Too small a one is scaled to fit.
        shape[:2] = np.floor(shape[:2] * 10) / 10
        if (
            letter == "A"
            and shape[0] == shape[1]
            and abs(np.hypot(*steps[0]) - 2 * shape[0]) < 0.35
        ):
            shape[:2] = 0.1
        pieces.append(letter.lower() + _written([*shape, *steps.ravel()]))
        here = points[-1]
    return "".join(pieces)


def _corners(points: np.ndarray) -> np.ndarray:
    """The points that a line can't do without, by Ramer, Douglas and Peucker's rule."""
    keep, spans = {0, len(points) - 1}, [(0, len(points) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first < 2:
            continue
        chord, between = points[last] - points[first], points[first + 1 : last] - points[first]
        along = (between @ chord / (chord @ chord or 1)).clip(0, 1)
        strays = np.hypot(*(between - along[:, None] * chord).T)
        if strays.max() > _TOLERANCE:
            # In a long and rough stretch, halving keeps the work near linear.
            rough = last - first > 256 and strays.mean() > 10 * _TOLERANCE
            keep.add(split := (first + last) // 2 if rough else first + 1 + int(strays.argmax()))
            spans += (first, split), (split, last)
    return points[sorted(keep)]


def _written(numbers: list[float]) -> str:
    text = " ".join(f"{round(number, 1) + 0.0:.1f}" for number in numbers)
    return re.sub(r"\.0\b|\b0(?=\.[1-9])| (?=-)", "", text)
