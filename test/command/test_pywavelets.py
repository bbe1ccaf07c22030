"""dwt, idwt and band against PyWavelets."""

import itertools
from pathlib import Path

import numpy as np
import pytest
import pywt
from support import assert_close, geometry_of, noise, overwrite_pixels, per_axis, read

MODES = {
    "mirror": "reflect",
    "symmetric": "symmetric",
    "clamp": "constant",
    "zero": "zero",
    "periodic": "periodic",
    "periodization": "periodization",
}
SWEEP = list(itertools.product(pywt.wavelist(kind="discrete"), MODES, (1, 2, 3, 4)))
# An OpenCL device builds kernels for each new case, which takes far longer than running them.
SAMPLE_SIZES = {"cpu": 192, "opencl": 12}


def sample_of_sweep(count):
    """Random wavelets, with the boundaries and dimensions in turn."""
    wavelets = np.random.default_rng(1).permutation(pywt.wavelist(kind="discrete"))
    return [(str(wavelets[i % len(wavelets)]), list(MODES)[i % 6], 1 + (i + i // 12) % 4) for i in range(count)]


def cases_for(device, full_sweep):
    """conftest.py passes each of these to the test that takes a `case`."""
    return SWEEP if full_sweep else sample_of_sweep(SAMPLE_SIZES[device.split(":")[0]])


def random_problem(case):
    """Sides from 2 up, so mostly shorter than the filter. Axes are left out where the bands would be huge."""
    wavelet, boundary, dimension = case
    seed = SWEEP.index(case)
    random = np.random.default_rng(seed)
    taps = pywt.Wavelet(wavelet).dec_len
    # PyWavelets cannot mirror a band of one sample, and its older releases hang when they try.
    shortest = 5 if (taps, boundary) == (2, "mirror") else 2
    shape = tuple(int(side) for side in random.integers(shortest, (300, 50, 20, 10)[dimension - 1], dimension))
    most_axes = 4 if taps <= 8 else 3 if taps <= 24 else 2
    count = min(dimension if random.random() < 0.7 else random.integers(1, dimension + 1), most_axes)
    axes = tuple(sorted(int(axis) for axis in random.permutation(dimension)[:count]))
    return noise(shape, random.choice(["float32", "float64"]), seed), axes, int(random.integers(1, 4))


def check_both_directions(command, pixels, wavelet, boundary, axes, levels, naming):
    options = ["--levels", per_axis([levels * (axis in axes) for axis in range(pixels.ndim)]), "--boundary", boundary]
    bands = pywt.wavedecn(pixels.astype(float), wavelet, MODES[boundary], levels, axes)
    expected, slices = pywt.coeffs_to_array(bands, axes=axes)
    assert_close(command.filter("dwt", pixels, *naming, *options), expected)

    # No image has these coefficients, so a round trip would not show what the inverse does with them.
    edited = noise(expected.shape, pixels.dtype, seed=7)
    overwrite_pixels("out.mha", edited)
    command.run("idwt", "out.mha", "back.mha")
    restored = pywt.waverecn(pywt.array_to_coeffs(edited.astype(float), slices), wavelet, MODES[boundary], axes)
    assert_close(read("back.mha"), restored[tuple(map(slice, pixels.shape))])


def test_wavedecn_and_waverecn(on_device, case):
    pixels, axes, levels = random_problem(case)
    check_both_directions(on_device, pixels, case[0], case[1], axes, levels, ["--wavelet", case[0]])


def test_own_filter_bank(on_device):
    bank = noise((4, 6), "float64").tolist()
    Path("bank.txt").write_text("\n".join(map(str, bank)))
    wavelet = pywt.Wavelet("own", bank)
    check_both_directions(on_device, noise((13, 18)), wavelet, "symmetric", (0, 1), 2, ["--filter-bank", "bank.txt"])


def orientation_of(key, axes, dimension):
    return "".join("H" if axis in axes and key[axes.index(axis)] == "d" else "L" for axis in range(dimension))[::-1]


@pytest.mark.parametrize("layout", ["tiled", "linear"])
def test_every_band_with_unequal_levels(on_device, layout):
    pixels, levels = noise((5, 14, 23)), (0, 1, 2)
    on_device.filter("dwt", pixels, "--wavelet", "db2", "--levels", per_axis(levels), "--layout", layout)
    approximation = pixels.astype(float)
    for level in (1, 2):
        axes = [axis for axis in range(3) if levels[axis] >= level]
        bands = pywt.dwtn(approximation, "db2", "symmetric", axes)
        approximation = bands["a" * len(axes)] if level == 2 else bands.pop("a" * len(axes))
        for key, band in bands.items():
            on_device.run("band", "out.mha", "b.mha", "--level", level, "--orientation", orientation_of(key, axes, 3))
            assert_close(read("b.mha"), band)
    on_device.run("idwt", "out.mha", "back.mha")
    assert_close(read("back.mha"), pixels)


def test_linear_layout_is_ravel_coeffs(on_device):
    pixels = noise((14, 23))
    expected = pywt.ravel_coeffs(pywt.wavedecn(pixels.astype(float), "db2", level=2))[0]
    assert_close(on_device.filter("dwt", pixels, "--wavelet", "db2", "--levels", 2, "--layout", "linear")[0], expected)


def test_a_band_lies_over_the_original(command):
    command.filter("dwt", noise((16, 16)), "--wavelet", "haar", "--levels", 2, ElementSpacing=(1, 3), Offset=(10, 20))
    command.run("band", "out.mha", "band.mha", "--level", 2, "--orientation", "LL")
    assert geometry_of("band.mha")["ElementSpacing"] == [4, 12]
    assert geometry_of("band.mha")["Offset"] == [11.5, 24.5]


@pytest.mark.parametrize(
    ("shape", "wavelet", "levels"),
    [((32,), "coif2", 3), ((12, 20), "bior2.4", 2), ((4, 8, 12), "db3", 2), ((2, 4, 2, 6), "haar", 1)],
)
def test_swtn_and_iswtn(on_device, shape, wavelet, levels):
    pixels = noise(shape)
    approximation, *details = pywt.swtn(pixels.astype(float), wavelet, levels, trim_approx=True)
    expected = np.concatenate([approximation] + [level[key] for level in details for key in sorted(level)])
    assert_close(on_device.filter("dwt", pixels, "--undecimated", "--wavelet", wavelet, "--levels", levels), expected)

    edited = noise(expected.shape, seed=7)
    overwrite_pixels("out.mha", edited)
    on_device.run("idwt", "out.mha", "back.mha")
    bands = iter(np.split(edited.astype(float), len(edited) // shape[0]))
    coefficients = [next(bands)] + [{key: next(bands) for key in sorted(level)} for level in details]
    assert_close(read("back.mha"), pywt.iswtn(coefficients, wavelet))


def test_undecimated_round_trip_where_pywavelets_has_none(on_device):
    pixels = noise((7, 13))
    on_device.filter("dwt", pixels, "--undecimated", "--wavelet", "sym4")
    on_device.run("idwt", "out.mha", "back.mha")
    assert_close(read("back.mha"), pixels)
