"""Types, arguments and errors. None of it depends on the executor."""

import gc
import pickle

import itk
import itk_gpufilters
import numpy as np
import pytest
import xarray
from itk_gpufilters._functions import FUNCTIONS
from scipy import ndimage

SHAPES = [(9, 11), (5, 6, 7), (4, 5, 6, 7)]
PIXELS = [(dtype, None) for dtype in (np.uint8, np.int16, np.uint16, np.float32, np.float64)] + [(np.uint8, -1)]
# Each function, settings with which a constant stays as it is, and whether its output is float.
UNCHANGING = [
    ("gpu_separable_convolution_image_filter", {"kernel": [0.25, 0.5, 0.25]}, True),
    ("separable_convolution_image_filter", {"kernel": [1]}, True),
    ("gpu_b_spline_decomposition_image_filter", {}, True),
    ("gpu_separable_gaussian_image_filter", {"sigma": 1}, False),
    ("gpu_smoothing_recursive_gaussian_image_filter", {"sigma": 1}, False),
    ("gpu_wavelet_denoise_image_filter", {}, False),
    ("wavelet_denoise_image_filter", {}, False),
]


@pytest.fixture(autouse=True)
def on_cpu(monkeypatch):
    monkeypatch.setenv("ITK_GPUFILTERS_DEVICE", "cpu")


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("dtype", "channel_axis"), PIXELS)
def test_every_type_and_dimension(shape, dtype, channel_axis, random, close):
    constant = np.full(shape + (3,) * (channel_axis is not None), 77, dtype)
    real = np.float64 if dtype is np.float64 else np.float32
    for name, settings, is_real in UNCHANGING:
        result = getattr(itk, name)(constant, channel_axis=channel_axis, **settings)
        assert result.dtype == (real if is_real else dtype), name
        close(result, constant)

    array = random.integers(0, 200, constant.shape).astype(dtype)
    close(itk.gpu_resample_image_filter(array, channel_axis=channel_axis, size=shape[::-1]), array)
    for prefix in ("gpu_", ""):
        coefficients = getattr(itk, f"{prefix}dwt_image_filter")(array, levels=1, channel_axis=channel_axis)
        back = getattr(itk, f"{prefix}inverse_dwt_image_filter")(coefficients)
        assert (coefficients.dtype, back.dtype) == (real, dtype)
        close(back, array)


def test_new_chooses_the_same_types():
    image = itk.image_from_array(np.ones((8, 8), np.int16))
    short, real, whole = (itk.Image[pixel, 2] for pixel in (itk.SS, itk.F, itk.SI))
    assert type(itk.GPUBSplineDecompositionImageFilter.New(image).GetOutput()) is real
    assert type(itk.GPUDWTImageFilter.New(Input=image, Wavelet="cdf53-reversible").GetOutput()) is whole
    assert type(itk.GPUSeparableGaussianImageFilter.New(image, output_type=itk.F).GetOutput()) is real
    assert type(itk.GPUSeparableGaussianImageFilter.New(image, ttype=(short, real)).GetOutput()) is real
    assert type(itk.gpu_wavelet_denoise_image_filter(image, result="removed-noise")) is real


def test_setters_enumerations_and_itk_parents():
    image_type = itk.Image[itk.F, 2]
    smooth = itk.GPUSeparableGaussianImageFilter[image_type, image_type].New()
    assert isinstance(smooth, itk.DiscreteGaussianImageFilter[image_type, image_type])
    transform = itk.GPUDWTImageFilter[image_type, image_type].New()
    assert transform.GetBoundary() is None
    for instance in (smooth, transform):
        instance.SetBoundary("periodic")
        assert instance.GetBoundary() == itk.GPUFiltersEnums.Boundary_Periodic
        instance.SetBoundary(itk.GPUFiltersEnums.Boundary_Symmetric)
        assert instance.GetBoundary() == itk.GPUFiltersEnums.Boundary_Symmetric
        instance.SetDevice("opencl:3")
        assert instance.GetDevice() == "opencl:3"
    transform.SetLevels([2, 0])
    assert list(transform.GetLevels()) == [2, 0]


def test_a_pipeline_with_itk_filters(random, close):
    image = itk.image_from_array(random.random((20, 30), np.float32))
    median = itk.MedianImageFilter.New(image, radius=1)
    forward = itk.GPUDWTImageFilter.New(median)
    scaled = itk.ShiftScaleImageFilter.New(forward, scale=2)
    inverse = itk.GPUInverseDWTImageFilter.New(scaled)
    progress = []
    inverse.AddObserver(itk.ProgressEvent(), lambda: progress.append(inverse.GetProgress()))
    close(itk.abs_image_filter(inverse), 2 * itk.array_from_image(median.GetOutput()))
    assert progress[-1] == 1
    assert tuple(forward.GetBandRegion(1, "HH").GetSize()) == (15, 10)


def test_coefficients_survive_a_file(random, tmp_path):
    array = random.integers(0, 255, (21, 33), np.uint8)
    itk.imwrite(itk.gpu_dwt_image_filter(itk.image_from_array(array), wavelet="db3"), tmp_path / "bands.nrrd")
    back = itk.gpu_inverse_dwt_image_filter(itk.imread(tmp_path / "bands.nrrd"))
    np.testing.assert_array_equal(back, array, strict=True)


@pytest.mark.parametrize(
    "arrange",
    [
        np.asfortranarray,
        lambda array: array[::-1, ::2],
        lambda array: array.astype(">f4"),
        lambda array: np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape),
        lambda array: array.astype(np.int64),
        lambda array: array > 50,
        lambda array: array.tolist(),
        lambda array: xarray.DataArray(array, dims=["y", "x"], coords={"y": range(12), "x": range(17)}),
    ],
)
def test_arrays_in_any_arrangement(arrange, random, close):
    array = arrange(random.integers(0, 100, (12, 17)).astype(np.float32))
    result = itk.gpu_separable_convolution_image_filter(array, kernel=[[1, 2, 4], []])
    close(np.asarray(result), ndimage.convolve1d(np.array(array, float), [1, 2, 4], axis=1, mode="nearest"))


def test_colour_arrays_equal_colour_images(noisy, close):
    planes = np.stack([noisy((64, 80))[1] for _ in range(3)]).round()
    image = itk.image_from_array(np.moveaxis(planes, 0, -1).astype(np.uint8, order="C"), is_vector=True)
    expected = np.moveaxis(np.asarray(itk.gpu_wavelet_denoise_image_filter(image, output_type=np.float32)), -1, 0)
    close(itk.gpu_wavelet_denoise_image_filter(planes, channel_axis=0), expected)


def test_no_pixels_are_copied():
    array = np.ones((300, 300), np.float32)
    instance = itk.GPUSeparableGaussianImageFilter.New(array, sigma=1)
    assert np.shares_memory(itk.array_view_from_image(instance.GetInput()), array)
    result = itk.gpu_separable_gaussian_image_filter(array, sigma=1)
    assert not result.flags.owndata
    del array
    gc.collect()
    litter = np.zeros((300, 300), np.float32)
    instance.Update()
    np.testing.assert_allclose([result, np.asarray(instance.GetOutput())], [litter + 1] * 2, rtol=1e-5)


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"wavelet": "db99"}, RuntimeError, "db99"),
        ({"boundary": "reflect"}, RuntimeError, "symmetric"),
        ({"device": "cuda"}, RuntimeError, "opencl:N"),
        ({"level": 2}, TypeError, "no parameter Level"),
        ({"levels": "two"}, TypeError, "'two' as its Levels"),
        ({"levels": [1, 2, 3]}, TypeError, "Levels"),
        ({"levels": 1.5}, TypeError, "Levels"),
        ({"levels": -1}, TypeError, "Levels"),
        ({"filter_bank": [[1, 1]]}, ValueError, "four lists"),
        ({"output_type": np.uint8}, TypeError, "float32 or int32"),
        ({"channel_axis": -1}, TypeError, "3 channels"),
    ],
)
def test_bad_parameters(settings, error, words):
    with pytest.raises(error, match=words):
        itk.gpu_dwt_image_filter(np.ones((8, 8), np.uint8), **settings)


@pytest.mark.parametrize(
    ("image", "error", "words"),
    [
        (np.ones(8), ValueError, "2 to 4 axes"),
        (np.ones((0, 8)), ValueError, "empty"),
        (np.ones((8, 8), complex), TypeError, "real numbers"),
        ("ct.nii.gz", TypeError, "itk.Image"),
        (None, TypeError, "needs an image"),
    ],
)
def test_bad_inputs(image, error, words):
    with pytest.raises(error, match=words):
        itk.gpu_dwt_image_filter(image)


def test_an_image_of_another_type():
    with pytest.raises(TypeError, match=r"takes itk.Image\[itk.UC\], .* not itk.Image\[itk.UI,2\]"):
        itk.gpu_wavelet_denoise_image_filter(itk.image_from_array(np.ones((8, 8), np.uint32)))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_and_pickling(name):
    function = FUNCTIONS[name]
    assert pickle.loads(pickle.dumps(function)) is function
    assert "output_type" in function.__doc__
    assert getattr(itk, name).values()[0].__doc__ == function.__doc__


def test_the_listings():
    assert {"cdf97", "db4"} <= set(itk_gpufilters.wavelets())
    assert itk_gpufilters.devices()[0].id == "opencl:0"
    itk_gpufilters.wait_for_devices()
    itk_gpufilters.release_device_memory()
