import itk
import numpy as np
import pytest


@pytest.fixture(params=["cpu", "opencl"])
def device(request, monkeypatch):
    """Runs a test on each executor. Under "opencl" a filter raises rather than fall back."""
    monkeypatch.setenv("ITK_GPUFILTERS_DEVICE", request.param)
    return request.param


@pytest.fixture
def random():
    return np.random.default_rng(1)


@pytest.fixture
def close():
    def check(result, expected, tolerance=1e-5):
        result = itk.array_from_image(result) if isinstance(result, itk.Object) else result
        assert result.shape == np.shape(expected)
        np.testing.assert_allclose(result, expected, rtol=0, atol=tolerance * np.abs(expected).max())

    return check


@pytest.fixture
def noisy(random):
    """Makes a pair: flat blocks, and the same with white noise of sigma 10."""

    def make(shape):
        clean = (100 + 60 * (sum(np.indices(shape) // 24) % 2)).astype(np.float32)
        return clean, clean + random.normal(0, 10, shape).astype(np.float32)

    return make
