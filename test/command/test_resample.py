"""resample and smooth --recursive, against SciPy."""

from pathlib import Path

import numpy as np
import pytest
from scipy import io, ndimage
from support import assert_close, assert_same, assert_same_geometry, noise, read, write

MATRIX = np.array([[0.97, 0.11], [-0.08, 1.04]])
SHIFT = np.array([1.313, -2.177])


def write_affine(path, matrix=MATRIX, shift=SHIFT):
    dimension = len(shift)
    Path(path).write_text(
        "#Insight Transform File V1.0\n#Transform 0\n"
        f"Transform: AffineTransform_double_{dimension}_{dimension}\n"
        f"Parameters: {' '.join(map(str, [*np.ravel(matrix), *shift]))}\n"
        f"FixedParameters: {' '.join(['0'] * dimension)}\n"
    )


def points_of(shape):
    """x and y along the last axis."""
    return np.stack(np.indices(shape)[::-1], axis=-1).astype(float)


def sample(pixels, points, order, outside=0):
    indices = np.moveaxis(points[..., ::-1], -1, 0)
    values = ndimage.map_coordinates(
        pixels.astype(float), indices, order=order, mode="mirror" if order > 1 else "nearest"
    )
    inside = ((points >= -0.5) & (points < np.array(pixels.shape[::-1]) - 0.5)).all(axis=-1)
    return np.where(inside, values, outside)


@pytest.mark.parametrize("order", [0, 1, 3])
def test_an_affine_transform(on_device, order):
    pixels = noise((37, 45))
    write_affine("affine.tfm")
    result = on_device.filter("resample", pixels, "--transform", "affine.tfm", "--order", order, "--default-value", -3)
    assert_close(result, sample(pixels, points_of(pixels.shape) @ MATRIX.T + SHIFT, order, -3))


def write_transform(path, name, parameters, fixed):
    Path(path).write_text(f"Transform: {name}_double_2_2\nParameters: {parameters}\nFixedParameters: {fixed}\n")


@pytest.mark.parametrize("name", ["BSplineTransform", "BSplineDeformableTransform"])
def test_a_b_spline_transform_of_any_age_and_case(command, name):
    pixels, controls = noise((37, 45)), noise((2, 8, 9), "float64", seed=1)
    write_transform("A.TFM", name, " ".join(map(str, controls.ravel())), "9 8 -10.5 -10.5 10 10 1 0 0 1")
    places = (np.indices(pixels.shape) + 10.5) / 10
    shifts = np.stack([ndimage.map_coordinates(plane, places, prefilter=False) for plane in controls], axis=-1)
    result = command.filter("resample", pixels, "--transform", "A.TFM")
    assert_close(result, sample(pixels, points_of(pixels.shape) + shifts, 1))


@pytest.mark.parametrize(
    ("name", "parameters", "fixed", "message"),
    [
        ("AffineTransform", "1 0 0 1 0 2,5", "0 0", "Parameters: '2,5' is not a finite number"),
        ("AffineTransform", "1 0 0 1 0 2 5", "0 0", "has 7 parameters, and needs 6"),
        ("TranslationTransform", "1", "", "has 1 parameters, and needs 2"),
        ("Euler2DTransform", "0.1 0 0", "0", "has 1 fixed parameters, and needs 2"),
        ("BSplineTransform", "0 0", "1e6 1e6 0 0 1 1 1 0 0 1", "has 2 parameters, and needs 2e+12"),
        ("BSplineTransform", "0 " * 32, "4 4 0 0", "has 4 fixed parameters, and needs 10"),
    ],
)
def test_wrong_numbers_in_a_transform(command, name, parameters, fixed, message):
    write("in.mha", noise((4, 5)))
    write_transform("a.tfm", name, parameters, fixed)
    command.refuses("resample", "in.mha", "out.mha", "--transform", "a.tfm", saying=message)


def test_a_field_and_then_a_transform(on_device):
    pixels = noise((37, 45))
    field = noise((37, 45, 2), seed=1)
    write("field.mha", field, vector=True)
    write_affine("affine.tfm")
    result = on_device.filter("resample", pixels, "--transform", "field.mha", "--transform", "affine.tfm")
    assert_close(result, sample(pixels, (points_of(pixels.shape) + field) @ MATRIX.T + SHIFT, 1))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_matlab_transform_must_be_whole(command, dtype):
    pixels = noise((9, 11))
    vectors = {"AffineTransform_double_2_2": np.array([1, 0, 0, 1, 2, 0], dtype), "fixed": np.array([3, 4], dtype)}
    io.savemat("affine.mat", vectors, format="4", oned_as="column")
    result = command.filter("resample", pixels, "--transform", "affine.mat", "--order", 0)
    assert_same(result[:, :-2], pixels[:, 2:])

    write("in.mha", pixels)
    Path("cut.mat").write_bytes(Path("affine.mat").read_bytes()[:-4])
    command.refuses("resample", "in.mha", "moved.mha", "--transform", "cut.mat", saying="cut.mat: It is incomplete")


def test_a_new_spacing_keeps_the_extent(command):
    labels = noise((5, 6, 7), "uint16")
    turned = [0, 1, 0, -1, 0, 0, 0, 0, 1]
    grid = {"ElementSpacing": [1, 2, 3], "Offset": [10, 20, 30], "TransformMatrix": turned}
    result = command.filter("resample", labels, "--spacing", "0.5,0,1", "--order", 0, **grid)
    assert_same(result, labels.repeat(3, axis=0).repeat(2, axis=2))
    assert_same_geometry("out.mha", {**grid, "ElementSpacing": [0.5, 2, 1], "Offset": [10, 19.75, 29]})


def test_a_series_keeps_its_times(command):
    series = noise((3, 4, 5, 6), "int16")
    doubled = series.repeat(2, axis=1).repeat(2, axis=2).repeat(2, axis=3)
    assert_same(command.filter("resample", series, "--spacing", 0.5, "--order", 0), doubled)
    write("reference.mha", noise((2, 3, 4)), Offset=[1, 2, 1])
    assert_same(command.filter("resample", series, "--reference", "reference.mha"), series[:, 1:3, 2:5, 1:5])


def test_colours_take_the_grid_of_a_reference(command):
    colours = noise((21, 25, 3), "uint8")
    write("in.mha", colours, vector=True)
    write("reference.mha", noise((5, 7)), ElementSpacing=[2, 3], Offset=[4, 1])
    command.run("resample", "in.mha", "out.mha", "--reference", "reference.mha", "--order", 3)
    assert_same(read("out.mha"), colours[1:16:3, 4:18:2])
    assert_same_geometry("out.mha", {"ElementSpacing": [2, 3], "Offset": [4, 1]})


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ("", "Give --spacing, --reference or --transform"),
        ("--spacing 1 --reference in.mha", "not both"),
        ("--spacing -1", "spacing of axis 0 is -1"),
        ("--spacing 1e-7", "at most"),
        ("--spacing 1,2,3", "3 spacings"),
        ("--spacing 1 --order 6", "0 to 5"),
        ("--reference volume.mha", "is 3-D"),
        ("--transform volume.tfm", "is 3-D"),
        ("--transform missing.tfm", "no such file"),
        ("--transform in.mha", "a component for each axis"),
        ("--transform empty.tfm", "empty.tfm"),
        ("--transform short.tfm", "short.tfm"),
        ("--transform nan.tfm", "nan.tfm"),
        ("--transform cut.tfm", "cut.tfm: It is incomplete"),
    ],
)
def test_wrong_resampling_is_refused(command, options, saying):
    write("in.mha", noise((8, 8)))
    write("volume.mha", noise((4, 4, 4)))
    write_affine("volume.tfm", np.eye(3), [0, 0, 0])
    write_affine("short.tfm", [1, 0])
    write_affine("nan.tfm", shift=[np.nan, 0])
    Path("empty.tfm").touch()
    write_affine("cut.tfm")
    Path("cut.tfm").write_text(Path("cut.tfm").read_text().partition("FixedParameters")[0])
    command.refuses("resample", "in.mha", "out.mha", *options.split(), saying=saying)


def test_the_recursive_gaussian_is_near_the_true_one(on_device):
    pixels = ndimage.gaussian_filter(noise((3, 61, 75)), 2)
    expected = ndimage.gaussian_filter(pixels, (0, 3, 8), mode="nearest")
    for options in (["--sigma", "4,6,0"], ["--sigma", "8,3,0", "--pixel-units"]):
        result = on_device.filter("smooth", pixels, "--recursive", *options, ElementSpacing=[0.5, 2, 1])
        assert np.abs(result - expected).max() < 0.01 * np.abs(expected).max()


@pytest.mark.parametrize("option", ["--boundary mirror", "--derivative 1,0", "--kernel-type sampled"])
def test_the_recursive_gaussian_refuses_what_it_lacks(command, option):
    write("in.mha", noise((8, 8)))
    command.refuses("smooth", "in.mha", "out.mha", "--sigma", 1, "--recursive", *option.split(), saying="--recursive")
