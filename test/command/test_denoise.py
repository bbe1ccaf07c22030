"""denoise on the sample images, and its thresholds against PyWavelets."""

import json

import numpy as np
import pytest
import pywt
from PIL import Image
from support import HERE, assert_close, noise, read, start

DATA = HERE.parent.parent / "data"


def test_the_defaults_clean_a_photograph(on_device):
    clean = on_device.load(DATA / "camera.png").astype(float)
    report = start("denoise", DATA / "camera-noisy.png", "out.mha", "--json", "--device", on_device.device)
    assert json.loads(report.stdout)["noise_sigma"] == [pytest.approx(20, rel=0.1)]
    result = read("out.mha")
    assert result.dtype == np.uint8
    assert np.std(result - clean) < 9


def test_the_removed_noise_is_written_as_float(on_device):
    pixels = noise((40, 50), "uint8")
    result = on_device.filter("denoise", pixels, "--output-type", "float")
    assert_close(on_device.filter("denoise", pixels, "--result", "removed-noise"), pixels - result)


@pytest.mark.parametrize("rule", ["soft", "hard"])
def test_fixed_thresholds_and_their_coefficients(on_device, rule):
    pixels = noise((40, 50))
    bands = pywt.wavedec2(pixels.astype(float), "db3", level=2)
    for level, threshold in ((1, 0.5), (2, 1.5)):
        bands[level] = tuple(pywt.threshold(band, threshold, rule) for band in bands[level])
    options = ["--method", "fixed", "--wavelet", "db3", "--levels", 2, "--threshold", "1.5,0.5"]
    options += ["--threshold-rule", rule]
    assert_close(on_device.filter("denoise", pixels, *options), pywt.waverec2(bands, "db3"))
    coefficients = on_device.filter("denoise", pixels, *options, "--result", "coefficients")
    assert_close(coefficients, pywt.coeffs_to_array(bands)[0])
    on_device.run("idwt", "out.mha", "back.mha")
    assert_close(read("back.mha"), pywt.waverec2(bands, "db3"))


def test_a_wavelet_alone_selects_local_bayes(on_device):
    pixels = noise((40, 50))
    expected = on_device.filter("denoise", pixels, "--wavelet", "db3", "--method", "local-bayes")
    assert_close(on_device.filter("denoise", pixels, "--wavelet", "db3"), expected)
    on_device.refuses("denoise", "in.mha", "out.mha", "--wavelet", "db3", "--method", "adaptive", saying="haar")


def test_the_alpha_of_a_grey_picture_stays(command):
    pixels = noise((40, 50, 2), "uint8")
    Image.fromarray(pixels).save("in.png")
    assert start("denoise", "in.png", "out.png", "--noise-sigma", "30").returncode == 0
    result = np.asarray(Image.open("out.png"))
    assert np.array_equal(result[..., 1], pixels[..., 1])
    assert not np.array_equal(result[..., 0], pixels[..., 0])
