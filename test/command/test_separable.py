"""smooth, convolve and bspline against SciPy."""

import numpy as np
import pytest
from scipy import ndimage, special
from support import assert_close, assert_same, noise, per_axis

MODES = {"mirror": "mirror", "symmetric": "reflect", "clamp": "nearest", "zero": "constant", "periodic": "wrap"}


@pytest.mark.parametrize("boundary", MODES)
def test_convolve_with_a_kernel_for_each_axis(on_device, boundary):
    pixels = noise((3, 21, 34))
    kernels = ["--kernel", "-1,0.5,2e-1,-3", "--kernel", "none", "--kernel=-.5,+1/4,2,3,4,5,6"]
    expected = ndimage.convolve1d(pixels.astype(float), [-1, 0.5, 0.2, -3], axis=2, mode=MODES[boundary])
    expected = ndimage.convolve1d(expected, [-0.5, 0.25, 2, 3, 4, 5, 6], axis=0, mode=MODES[boundary])
    assert_close(on_device.filter("convolve", pixels, *kernels, "--boundary", boundary), expected)


def test_convolve_rounds_once_and_saturates(on_device):
    pixels = noise((9, 11), "uint8")
    exact = ndimage.convolve(pixels.astype(float), np.outer([-1, 3, -1], [-1, 3, -1]), mode="nearest")
    result = on_device.filter("convolve", pixels, "--kernel", "-1,3,-1", "--output-type", "uint8")
    assert_same(result, exact.clip(0, 255).astype("uint8"))


@pytest.mark.parametrize("orders", [(0, 0), (1, 2)])
def test_sampled_gaussian_in_physical_units(on_device, orders):
    pixels, spacing, sigmas = noise((30, 41)), np.array([2, 0.5]), np.array([3, 1.25])
    options = ["--sigma", per_axis(sigmas), "--derivative", per_axis(orders), "--kernel-type", "sampled"]
    result = on_device.filter("smooth", pixels, *options, "--boundary", "mirror", ElementSpacing=spacing[::-1])
    expected = ndimage.gaussian_filter(pixels.astype(float), sigmas / spacing, orders, mode="mirror")
    assert_close(result, expected / np.prod(spacing**orders))


def test_discrete_gaussian_is_the_default(on_device):
    pixels = noise((50,), "float64")
    result = on_device.filter("smooth", pixels, "--sigma", 2, "--maximum-error", 1e-13)
    assert_close(result, ndimage.convolve1d(pixels, special.ive(np.arange(-40, 41), 4), mode="nearest"))


def test_gaussian_in_pixels_with_a_limited_radius_and_scaled_derivative(command):
    pixels = noise((50,), "int16")
    options = "--sigma 3 --pixel-units --maximum-radius 6 --kernel-type sampled --derivative 1 --normalize-across-scale"
    result = command.filter("smooth", pixels, *options.split(), ElementSpacing=7)
    assert result.dtype == np.float32
    assert_close(result, 3 * ndimage.gaussian_filter1d(pixels.astype(float), 3, order=1, mode="nearest", truncate=2))


@pytest.mark.parametrize(
    ("shape", "order", "boundary", "dtype"),
    [((90,), 2, "periodic", "float64"), ((70, 81), 3, "symmetric", "int16"), ((2, 3, 5, 19), 5, "mirror", "float32")],
)
def test_bspline(on_device, shape, order, boundary, dtype):
    pixels = noise(shape, dtype)
    mode = "grid-wrap" if boundary == "periodic" else MODES[boundary]
    result = on_device.filter("bspline", pixels, "--order", order, "--boundary", boundary)
    assert_close(result, ndimage.spline_filter(pixels.astype(float), order, mode=mode))


def test_bspline_of_each_component_with_an_order_for_each_axis(on_device):
    pixels = noise((12, 17, 3), "uint8")
    result = on_device.filter("bspline", pixels, "--order", "0,4", vector=True)
    assert_close(result, ndimage.spline_filter1d(pixels.astype(float), 4, axis=0, mode="mirror"))


@pytest.mark.parametrize(
    ("arguments", "given", "expected"),
    [
        ("smooth --sigma 1", "int16", "int16"),
        ("convolve --kernel 1,1", "uint8", "float32"),
        ("convolve --kernel 1,1", "float64", "float64"),
        ("bspline", "int32", "float32"),
        ("dwt", "uint16", "float32"),
        ("dwt", "float64", "float64"),
        ("dwt --wavelet cdf53-reversible", "uint8", "int32"),
    ],
)
def test_default_output_type(command, arguments, given, expected):
    name, *options = arguments.split()
    assert command.filter(name, noise((8, 8), given), *options).dtype == expected
