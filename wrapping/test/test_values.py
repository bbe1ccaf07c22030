"""Results against SciPy, PyWavelets, scikit-image, ITK and known numbers."""

import itk
import itk_gpufilters
import numpy as np
import pytest
import pywt
from scipy import ndimage
from skimage import restoration

pytestmark = pytest.mark.usefixtures("device")
SCIPY_MODES = {"mirror": "mirror", "symmetric": "reflect", "clamp": "nearest", "zero": "constant", "periodic": "wrap"}


def test_a_refilled_image_gives_new_pixels(device, close):
    image = itk.image_from_array(np.full((8, 8, 8), 7, np.float32))
    smooth = itk.GPUSeparableGaussianImageFilter.New(image, sigma=1)
    spline = itk.GPUBSplineDecompositionImageFilter.New(smooth)
    for value in (7, 9):
        image.FillBuffer(value)
        image.Modified()
        spline.Update()
        close(spline.GetOutput(), np.full((8, 8, 8), value))
        assert smooth.GetDeviceReport().device.startswith(device)
        assert spline.GetDeviceReport().device.startswith(device)


def test_b_spline(random, close):
    decompose = itk.gpu_b_spline_decomposition_image_filter
    close(decompose(np.array([[0, 1, 2], [3, 4, 5]], np.uint8)), [[-3.5, -2, -0.5], [5.5, 7, 8.5]])
    close(decompose([[0, 1, 2, 3]], boundary="periodic"), [[-1.5, 1.5, 1.5, 4.5]], 1e-9)
    array = random.random((33, 45))
    expected = ndimage.spline_filter1d(ndimage.spline_filter1d(array, 5, axis=1), 2, axis=0)
    close(decompose(array, spline_order=[5, 2]), expected, 1e-9)


@pytest.mark.parametrize("boundary", SCIPY_MODES)
def test_convolution(boundary, random, close):
    array = random.integers(-999, 999, (5, 21, 37), np.int16)
    along_x, along_z = np.array([1, 2, 3, -4], np.float32), [0.5, 0, -1]
    expected = ndimage.convolve1d(array.astype(float), along_x, axis=2, mode=SCIPY_MODES[boundary])
    expected = ndimage.convolve1d(expected, along_z, axis=0, mode=SCIPY_MODES[boundary])
    close(itk.gpu_separable_convolution_image_filter(array, kernel=[along_x, [], along_z], boundary=boundary), expected)


def test_gaussian(random, close):
    array = random.random((41, 53), np.float32)
    result = itk.gpu_separable_gaussian_image_filter(array, sigma=[2, 1], kernel_type="sampled", boundary="symmetric")
    close(result, ndimage.gaussian_filter(array, [1, 2]))
    image = itk.image_from_array(array)
    image.SetSpacing([0.5, 2])
    expected = itk.discrete_gaussian_image_filter(image, variance=2)
    close(itk.gpu_separable_gaussian_image_filter(image, variance=2), np.asarray(expected))


def test_the_derivative_of_unsigned_pixels_is_float(close):
    falling = np.tile(np.arange(200, 140, -1, dtype=np.uint8), (3, 1))
    slope = itk.gpu_separable_gaussian_image_filter(falling, sigma=1, order=[1, 0], maximum_error=1e-6)
    close(slope[:, 20:40], np.full((3, 20), -1), 1e-3)


def test_dwt_equals_pywavelets(random, close):
    array = random.random((45, 67), np.float32)
    expected = pywt.wavedecn(array, "db2", level=2)
    coefficients = itk.gpu_dwt_image_filter(array, wavelet="db2", levels=2)
    close(coefficients, pywt.coeffs_to_array(expected)[0])
    close(itk.gpu_dwt_image_filter(array, filter_bank=pywt.Wavelet("db2").filter_bank, levels=2), coefficients)
    band = next(band for band in itk_gpufilters.bands(coefficients) if band[:2] == (1, "HL"))
    close(coefficients[band.slices], expected[2]["ad"])
    close(itk.wavelet_band_image_filter(coefficients, level=1, orientation="HL"), expected[2]["ad"])


def test_odd_sizes_come_back(random):
    array = random.integers(0, 65535, (129, 255), np.uint16)
    back = itk.gpu_inverse_dwt_image_filter(itk.gpu_dwt_image_filter(array, wavelet="haar"))
    np.testing.assert_array_equal(back, array, strict=True)


def test_the_reversible_wavelet_has_integer_coefficients():
    array = np.array([[1, 2], [4, 8]], np.uint8)
    coefficients = itk.gpu_dwt_image_filter(array, wavelet="cdf53-reversible", levels=1)
    np.testing.assert_array_equal(coefficients, np.array([[4, 2], [5, 3]], np.int32), strict=True)
    np.testing.assert_array_equal(itk.gpu_inverse_dwt_image_filter(coefficients), array, strict=True)


def test_edited_coefficients_keep_their_description(random, close):
    array = random.random((20, 30), np.float32)
    coefficients = itk.gpu_dwt_image_filter(array, wavelet="haar")
    close(itk.gpu_inverse_dwt_image_filter(2 * coefficients), 2 * array)
    assert np.isscalar(coefficients.max())
    plain = np.where(True, coefficients, 0)
    with pytest.raises(RuntimeError, match="escription"):
        itk.gpu_inverse_dwt_image_filter(plain)
    close(itk.gpu_inverse_dwt_image_filter(plain, description=itk_gpufilters.describe(coefficients)), array)


def test_denoising_keeps_the_units_of_integers(close):
    array = np.array([[10, 12, 20, 20, 30, 26, 5, 11]], np.int16)
    result = itk.gpu_wavelet_denoise_image_filter(
        array, method="bayes-shrink", levels=1, noise_sigma=1, output_type=np.float32
    )
    close(result, [[10.288675, 11.711325, 20, 20, 29.711325, 26.288675, 5.288675, 10.711325]])


def test_bayes_shrink_equals_scikit_image(noisy, close):
    array = noisy((96, 128))[1]
    close(itk.gpu_wavelet_denoise_image_filter(array, method="bayes-shrink"), restoration.denoise_wavelet(array), 1e-4)


def test_denoising_needs_no_parameters(noisy, tmp_path):
    clean, array = noisy((40, 50, 60))
    itk.imwrite(itk.image_from_array(array.round().astype(np.int16)), tmp_path / "ct.nii.gz")
    denoised = itk.gpu_wavelet_denoise_image_filter(itk.imread(tmp_path / "ct.nii.gz"))
    assert type(denoised) is itk.Image[itk.SS, 3]
    assert np.std(np.asarray(denoised) - clean) < 3


def test_a_noise_estimate_passes_from_filter_to_filter(noisy):
    array = noisy((128, 128))[1]
    first = itk.GPUWaveletDenoiseImageFilter.New(array)
    first.Update()
    assert first.GetNoiseSigmas()[0] == pytest.approx(10, rel=0.1)
    again = itk.gpu_wavelet_denoise_image_filter(array, noise_estimate=first.GetNoiseEstimate())
    np.testing.assert_array_equal(again, first.GetOutput())


def test_recursive_gaussian_equals_itk(random, close):
    array = random.random((9, 31, 40), np.float32)
    expected = itk.smoothing_recursive_gaussian_image_filter(array, sigma_array=[3, 2, 1])
    close(itk.gpu_smoothing_recursive_gaussian_image_filter(array, sigma=[3, 2, 1]), expected, 1e-4)


def test_resampling_equals_itk(random, close):
    image = itk.image_from_array(random.random((31, 40), np.float32))
    transform = itk.Euler2DTransform[itk.D].New(angle=0.1)
    results = [
        resample(
            image,
            transform=transform,
            interpolator=itk.BSplineInterpolateImageFunction.New(image),
            size=[25, 21],
            output_spacing=[1.3, 0.9],
        )
        for resample in (itk.gpu_resample_image_filter, itk.resample_image_filter)
    ]
    close(results[0], np.asarray(results[1]), 1e-4)


def test_a_chain_on_the_device(random, close):
    image = itk.image_from_array(random.integers(0, 999, (9, 20, 31), np.int16))
    image.SetOrigin([1, 2, 3])

    def run(**keep):
        smooth = itk.gpu_separable_gaussian_image_filter(image, sigma=1, **keep)
        return itk.gpu_dwt_image_filter(smooth, levels=1, **keep)

    kept, expected = run(keep_output_on_device=True), run()
    assert isinstance(kept, itk_gpufilters.DeviceImage)
    with pytest.raises(TypeError):
        itk.median_image_filter(kept)
    back = np.asarray(itk.gpu_inverse_dwt_image_filter(expected))
    np.testing.assert_array_equal(itk.gpu_inverse_dwt_image_filter(kept), back, strict=True)
    plain = kept.download()
    del kept
    assert plain.GetPixel([3, 2, 1]) == expected.GetPixel([3, 2, 1])
    assert tuple(plain.GetOrigin()) == (1, 2, 3)
    np.testing.assert_array_equal(itk.gpu_inverse_dwt_image_filter(plain), back, strict=True)
