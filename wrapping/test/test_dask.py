"""Chunk by chunk equals the whole image."""

import dask.array as da
import itk
import itk_gpufilters.dask
import numpy as np
import pytest
from distributed import Client, LocalCluster
from itk_gpufilters.dask import apply

JOBS = [
    ("gpu_separable_convolution_image_filter", {"kernel": [[1, 2, 3, 4], [], [1, 0, -1]], "boundary": "mirror"}),
    ("gpu_separable_gaussian_image_filter", {"sigma": 3, "boundary": "periodic"}),
    ("gpu_b_spline_decomposition_image_filter", {}),
    ("gpu_wavelet_denoise_image_filter", {}),
    ("gpu_wavelet_denoise_image_filter", {"method": "local-bayes", "levels": 2}),
    ("gpu_wavelet_denoise_image_filter", {"method": "bayes-shrink"}),
]


@pytest.fixture(scope="module")
def cluster():
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    addresses = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": scheduler}
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **addresses) as workers,
        Client(workers, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.parametrize(("name", "settings"), JOBS)
def test_two_workers_on_a_zarr_store(name, settings, device, cluster, noisy, close, tmp_path):
    array, spacing = noisy((37, 70, 101))[1], [1, 1, 1.5]
    da.from_array(array, chunks=(19, 33, 27)).to_zarr(tmp_path / "volume.zarr")
    image = itk.image_from_array(array)
    image.SetSpacing(spacing)
    function = getattr(itk, name)
    lazy = apply(function, da.from_zarr(tmp_path / "volume.zarr"), spacing=spacing, devices=[device], **settings)
    close(lazy.compute(scheduler=cluster), np.asarray(function(image, **settings)))


def test_threads_colour_and_chunks_smaller_than_the_overlap(device, noisy):
    array = np.stack([noisy((64, 75))[1] for _ in range(3)]).astype(np.uint8)
    function = itk.gpu_wavelet_denoise_image_filter
    lazy = apply(function, da.from_array(array, chunks=(1, 40, 7)), channel_axis=0)
    assert lazy.dtype == np.uint8
    difference = lazy.compute(scheduler="threads").astype(int) - function(array, channel_axis=0)
    assert np.abs(difference).max() <= 1
    assert np.count_nonzero(difference) < 5  # Only where a value lies within rounding error of a half.


def test_a_large_array_gets_its_noise_from_a_sample(noisy, monkeypatch):
    monkeypatch.setattr(itk_gpufilters.dask, "_NOISE_SAMPLE_PIXELS", 1 << 16)
    clean, array = noisy((500, 700))
    chunked = da.from_array(array, chunks=200)
    assert itk_gpufilters.dask._noise_sample(chunked, array.shape).size <= 1 << 16
    error = np.std(apply(itk.gpu_wavelet_denoise_image_filter, chunked).compute() - clean)
    assert error == pytest.approx(np.std(itk.gpu_wavelet_denoise_image_filter(array) - clean), rel=0.05)


def test_a_chunk_reads_only_its_neighbourhood():
    def load(block_id):
        assert max(block_id) <= 1
        return np.ones((64, 64), np.float32)

    array = da.map_blocks(load, chunks=((64,) * 20,) * 2, meta=np.empty((0, 0), np.float32))
    corner = apply(itk.gpu_separable_gaussian_image_filter, array, sigma=2).blocks[0, 0]
    np.testing.assert_allclose(corner.compute(), 1, rtol=1e-5)


def test_mistakes_are_found_before_any_work():
    array = da.ones((40, 40), chunks=10)
    with pytest.raises(ValueError, match="Only the convolution"):
        apply(itk.gpu_dwt_image_filter, array)
    with pytest.raises(ValueError, match="3 numbers"):
        apply(itk.gpu_separable_gaussian_image_filter, array, spacing=[1, 1, 1])
    with pytest.raises(RuntimeError, match="0 to 5"):
        apply(itk.gpu_b_spline_decomposition_image_filter, array, spline_order=7)
