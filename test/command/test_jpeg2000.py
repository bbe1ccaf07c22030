"""The low band of cdf53-reversible is what a JPEG 2000 decoder shows at reduced resolution."""

import subprocess

import numpy as np
import pytest
from PIL import Image
from support import assert_same, noise, read


@pytest.mark.parametrize(
    ("shape", "dtype", "levels"), [((37, 53), "uint8", 3), ((64, 31), "uint16", 2), ((45, 38, 3), "uint8", 2)]
)
def test_low_band_is_what_openjpeg_decodes(on_device, shape, dtype, levels):
    pixels = noise(shape, dtype)
    is_colour = len(shape) == 3
    Image.fromarray(pixels).save("in.png")
    subprocess.run(["opj_compress", "-i", "in.png", "-o", "in.j2k", "-n", "4"], check=True, capture_output=True)
    subprocess.run(
        ["opj_decompress", "-i", "in.j2k", "-o", "low.png", "-r", str(levels)], check=True, capture_output=True
    )

    options = ["--wavelet", "cdf53-reversible", "--levels", levels, "--level-shift"] + [
        "--colour-transform"
    ] * is_colour
    on_device.run("dwt", "in.png", "out.mha", *options)
    on_device.run("band", "out.mha", "low.mha", "--level", levels, "--orientation", "LL")
    low = read("low.mha")
    if is_colour:
        luma, blue, red = np.moveaxis(low, -1, 0)
        green = luma - (blue + red) // 4
        low = np.stack([red + green, green, blue + green], axis=-1)
    largest = np.iinfo(dtype).max
    np.testing.assert_array_equal((low + (largest + 1) // 2).clip(0, largest), np.asarray(Image.open("low.png")))

    on_device.run("idwt", "out.mha", "back.mha")
    assert_same(read("back.mha"), pixels)
