"""Inputs and copies that once gave wrong pixels without an error."""

import copy
import pickle

import dask.array as da
import itk
import itk_gpufilters
import numpy as np
import pytest
import xarray
from itk_gpufilters.dask import apply
from scipy import ndimage


@pytest.mark.parametrize("shape", [(9, 1), (9, 1, 1), (9, 1, 1, 1), (1, 9), (1, 9, 1)])
@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_a_single_column(shape, dtype, random, close):
    array = random.integers(0, 200, shape).astype(dtype)
    kernels = [[]] * (len(shape) - 1) + [[1, 2, 4]]
    result = itk.gpu_separable_convolution_image_filter(array, kernel=kernels, device="cpu")
    close(result, ndimage.convolve1d(array.astype(float), [1, 2, 4], axis=0, mode="nearest"))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_of_a_device_image(duplicate, device, random, close):
    array = random.random((64, 64), np.float32)
    kept = itk.gpu_separable_gaussian_image_filter(array, sigma=1, keep_output_on_device=True)
    with pytest.raises(TypeError, match="download"):
        duplicate(kept)
    close(duplicate(kept.download()), itk.gpu_separable_gaussian_image_filter(array, sigma=1))


@pytest.mark.parametrize("dims", [("y", "x"), ("x", "y")])
@pytest.mark.parametrize(("order", "dtype"), [("C", "f4"), ("F", "f4"), ("C", ">f4")])
def test_xarray_in_any_order(dims, order, dtype, random, close):
    values = random.random((12, 12)).astype(dtype, order=order)
    array = xarray.DataArray(values, dims=dims, coords={"y": range(12), "x": range(12)})
    result = itk.gpu_separable_convolution_image_filter(array, kernel=[[1, 2, 4], []], device="cpu")
    expected = ndimage.convolve1d(values.astype(float), [1, 2, 4], axis=dims.index("x"), mode="nearest")
    close(result.transpose(*dims).values, expected)


@pytest.mark.parametrize("channel_axis", [0, 1, -1])
def test_band_slices_of_colour(channel_axis, random, close):
    array = np.moveaxis(random.integers(0, 255, (32, 40, 3), np.uint8), -1, channel_axis)
    coefficients = itk.gpu_dwt_image_filter(array, levels=1, channel_axis=channel_axis, device="cpu")
    band = itk_gpufilters.bands(coefficients)[-1]
    close(coefficients[band.slices], itk.wavelet_band_image_filter(coefficients, level=1, orientation="HH"))


def test_dask_keeps_the_parameters_of_the_call(random, close):
    array, kernel = random.random((40, 40), np.float32), [1, 2, 1]
    lazy = apply(itk.gpu_separable_convolution_image_filter, da.from_array(array, 20), kernel=kernel, device="cpu")
    kernel[0] = 5
    close(lazy.compute(), itk.gpu_separable_convolution_image_filter(array, kernel=[1, 2, 1], device="cpu"))
