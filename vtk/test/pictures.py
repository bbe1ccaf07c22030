"""Where things are in the viewer's picture, and what they should look like."""

import numpy as np
from PIL import Image

GAP = 8
ROW = 30
SIDE = 256
WIDTH = 3 * SIDE + 4 * GAP


def size_for(slider_rows, window=False):
    """The size at which the panels are SIDE pixels square."""
    return WIDTH, ROW + SIDE + 2 * GAP + slider_rows * ROW + 44 * window


def left_of(column):
    return GAP + column * (SIDE + GAP)


def on_slider(number, share):
    return round(left_of(number % 3) + 76 + share * (SIDE - 168)), ROW + SIDE + GAP + number // 3 * ROW + ROW // 2


def panels_of(picture):
    pixels = np.asarray(picture if isinstance(picture, Image.Image) else Image.open(picture)).astype(float)
    return [pixels[ROW : ROW + SIDE, left_of(i) : left_of(i) + SIDE, :3] for i in range(3)]


def shows(panel, values, width, level):
    """Whether the values fill the panel, under this window. The rim is left out, since it may have letters."""
    grey = np.clip(255 * ((np.atleast_3d(values).astype(float) - level) / width + 0.5), 0, 255)
    enlarged = grey.repeat(SIDE // grey.shape[0], 0).repeat(SIDE // grey.shape[1], 1)
    return np.abs(panel - enlarged)[24:-24, 24:-24].max() <= 0.51


def noisy_blocks(shape):
    random = np.random.default_rng(1)
    return (100 + 60 * (np.indices(shape).sum(0) // 12 % 2) + random.normal(0, 10, shape)).astype("float32")
