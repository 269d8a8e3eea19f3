"""Comparing what is on the screen."""

import io

import numpy as np
from PIL import Image, ImageFilter

from support.sight import centre

LIGHT_BLUE, DARK_BLUE = (0x16, 0x69, 0xB8), (0x6A, 0xAE, 0xFC)


def pixels(locator):
    return Image.open(io.BytesIO(centre(locator).screenshot())).convert("RGB")


def colors(locator):
    return {color for _, color in pixels(locator).getcolors(10**6)}


def unlike(one, other):
    """The share of pixels that differ, once a shift of a pixel or so is blurred away."""
    a, b = (np.asarray(each.filter(ImageFilter.BoxBlur(3)), dtype=int) for each in (one, other))
    # A screenshot starts on a whole pixel, and what it shows needn't.
    return min((np.abs(np.roll(a, k, axis=0) - b).max(axis=2) > 40).mean() for k in (-1, 0, 1))
