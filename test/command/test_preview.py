"""dwt --preview."""

import numpy as np
import pytest
from PIL import Image
from support import noise


def preview(command, pixels, *options, **fields):
    command.filter("dwt", pixels, "--preview", "p.png", *options, **fields)
    return np.asarray(Image.open("p.png"))


def test_each_band_is_in_its_place_with_its_own_contrast(command):
    x = np.arange(400)
    picture = preview(command, np.float32([x + 1e-2 * (-1) ** x] * 400), "--wavelet", "cdf53", "--levels", 1)
    assert picture.shape == (402, 402)
    assert (picture[:200, 0] == 0).all() and (picture[:200, 199] == 255).all()
    assert (picture[:200, 202:-1] < 10).all()
    assert (picture[202:, :200] == 128).all()


@pytest.mark.parametrize("shape", [(37,), (21, 30), (1, 21, 30), (6, 9, 11), (3, 4, 5, 6), (9, 1, 1), (1, 1)])
@pytest.mark.parametrize("components", [1, 2, 4])
@pytest.mark.parametrize("options", [[], ["--undecimated", "--levels", "1"], ["--wavelet", "db2", "--levels", "2"]])
def test_any_image_has_one_whatever_the_layout(command, shape, components, options):
    pixels = noise((*shape, components), "int16")
    picture = preview(command, pixels, *options, vector=True)
    assert picture.ndim == (3 if components == 4 else 2)
    assert 190 <= max(picture.shape) <= 4200
    assert pixels.size < 5 or picture.std() > 30
    np.testing.assert_array_equal(preview(command, pixels, *options, "--layout", "linear", vector=True), picture)
