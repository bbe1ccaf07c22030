"""Removes the finest details of an array."""

import itk
import itk_gpufilters
import numpy as np

array = np.random.default_rng(0).random((129, 255), np.float32)
coefficients = itk.gpu_dwt_image_filter(array, wavelet="db4", levels=2)
for band in itk_gpufilters.bands(coefficients):
    print(band.level, band.orientation, band.size)
    if band.level == 1:
        coefficients[band.slices] = 0

smooth = itk.gpu_inverse_dwt_image_filter(coefficients)
print(smooth.shape, f"The standard deviation fell from {array.std():.2f} to {smooth.std():.2f}.")
