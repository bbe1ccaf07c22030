"""Runs two filters with one upload and one download."""

import itk
import numpy as np

image = itk.image_from_array(np.random.default_rng(0).random((64, 64, 64), np.float32))
smooth = itk.gpu_separable_gaussian_image_filter(image, sigma=1.5, keep_output_on_device=True)
coefficients = itk.gpu_b_spline_decomposition_image_filter(smooth)
print(itk.size(coefficients), itk.size(smooth.download()))
