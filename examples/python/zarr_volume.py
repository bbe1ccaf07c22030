"""Denoises a Zarr store chunk by chunk. Needs dask and zarr."""

import dask.array as da
import itk
from itk_gpufilters.dask import apply

da.random.default_rng(0).normal(100, 10, (96, 128, 128), chunks=64).astype("int16").to_zarr("noisy.zarr")

denoised = apply(itk.gpu_wavelet_denoise_image_filter, da.from_zarr("noisy.zarr"), spacing=[0.8, 0.8, 1.0])
denoised.to_zarr("denoised.zarr")
print(f"The standard deviation fell from 10 to {da.from_zarr('denoised.zarr').std().compute():.1f}.")
