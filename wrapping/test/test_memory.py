"""The device memory limit, and results whose memory is recycled."""

import gc
import pickle

import itk
import itk_gpufilters
import numpy as np
import pytest
from scipy import ndimage


@pytest.fixture
def limit():
    itk_gpufilters.release_device_memory()
    itk_gpufilters.set_device_memory_limit(4 << 20)
    yield 4 << 20
    itk_gpufilters.set_device_memory_limit(None)


def test_a_large_image_runs_in_parts_within_the_limit(limit, random, close):
    array = random.random((1500, 1100), np.float32)
    smooth = itk.GPUSeparableConvolutionImageFilter.New(array, kernel=[1, 1, 1], device="opencl")
    smooth.Update()
    close(smooth.GetOutput(), 9 * ndimage.uniform_filter(array, 3, mode="nearest"))
    assert smooth.GetDeviceReport().parts > 1
    assert 0 < itk_gpufilters.device_memory_use().peak <= limit


def test_the_limit_is_checked_and_can_be_reset(limit):
    for wrong, error in ((-1, ValueError), (0.5, ValueError), (float("nan"), ValueError), ("2G", TypeError)):
        with pytest.raises(error, match="number of bytes"):
            itk_gpufilters.set_device_memory_limit(wrong)
    assert itk_gpufilters.device_memory_limit() == limit
    itk_gpufilters.set_device_memory_limit(6e9)
    assert itk_gpufilters.device_memory_limit() == 6_000_000_000
    itk_gpufilters.set_device_memory_limit(0)
    assert itk_gpufilters.device_memory_limit() is None


def test_a_device_image_counts_as_in_use(random):
    gc.collect()
    before = itk_gpufilters.device_memory_use().in_use
    array = random.random((300, 400), np.float32)
    kept = itk.gpu_separable_convolution_image_filter(
        array, kernel=[1, 1, 1], device="opencl", keep_output_on_device=True
    )
    assert itk_gpufilters.device_memory_use().in_use >= before + array.nbytes
    del kept
    itk_gpufilters.release_device_memory()
    assert itk_gpufilters.device_memory_use()[:2] == (before, 0)


def test_a_report_unpacks_to_four_values():
    report = itk_gpufilters.DeviceReport("opencl:0", "a GPU", "it was asked for", False, parts=3)
    assert tuple(report) == ("opencl:0", "a GPU", "it was asked for", False)
    assert pickle.loads(pickle.dumps(report)).parts == 3
    assert repr(report).endswith("fell_back=False, parts=3)")


@pytest.mark.parametrize(
    "hold",
    [
        lambda compute, array: compute(array)[5:, ::2],
        lambda compute, array: np.asarray(memoryview(compute(array))),
        lambda compute, array: np.asarray(compute(itk.image_view_from_array(array))),
        lambda compute, array: itk.array_view_from_image(compute(itk.image_view_from_array(array))),
    ],
)
def test_later_results_leave_a_view_alone(hold):
    def double(image):
        return itk.gpu_separable_convolution_image_filter(image, kernel=[[2], []])

    ones = np.ones((600, 500), np.float32)
    view = hold(double, ones)
    gc.collect()
    later = [double(3 * ones) for _ in range(3)]
    assert (view == 2).all()
    assert all((result == 6).all() for result in later)
