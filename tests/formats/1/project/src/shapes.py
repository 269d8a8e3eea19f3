import numpy as np


def sine(x):
    return np.sin(2 * np.pi * x)


def square(x):
    return np.where(x % 1 < 0.5, 1.0, -1.0)
