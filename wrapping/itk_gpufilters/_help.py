"""The docstrings that a filter's class and its snake_case function share."""

CONVOLUTION = """Convolves each axis with a kernel, as scipy.ndimage.convolve1d does. The output is float.

kernel: a list of taps for all axes, or one such list for each axis; [] leaves an axis alone.
boundary: "clamp" (default), "mirror", "symmetric", "zero" or "periodic".
"""

GAUSSIAN = """Smooths with a Gaussian. The output has the input's type, or is float for a derivative.

sigma: in physical units; a number, or one for each axis. `variance` is its square.
order: of the derivative along each axis, 0 to 2.
boundary: "clamp" (default), "mirror", "symmetric", "zero" or "periodic".
kernel_type: "discrete" (default, as in ITK) or "sampled" (as in SciPy).
maximum_error: the share of the discrete kernel that may be cut off, 0.01 by default.
use_image_spacing: False takes sigma in pixels.
normalize_across_scale: multiplies a derivative of order n by sigma ** n.
"""

RECURSIVE_GAUSSIAN = """ITK's recursive Gaussian, whose time does not grow with sigma. The output has the input's type.

sigma: in physical units; a number, or one for each axis.
"""

B_SPLINE = """Computes B-spline coefficients, as scipy.ndimage.spline_filter does. The output is float.

spline_order: 0 to 5, by default 3; a number, or one for each axis.
boundary: "mirror" (default), "symmetric" or "periodic".
"""

RESAMPLE = """ITK's ResampleImageFilter. The output has the input's type.

transform: maps the output's points to the input's. By default the identity.
interpolator: one of ITK's; by default linear.
size, output_spacing, output_origin, output_direction, output_start_index: the output's grid.
reference_image, use_reference_image=True: the grid of another image instead.
default_pixel_value: for points outside the input.
"""

DWT = """The discrete wavelet transform, with all bands in one image. The output is float, or int32 if reversible.

wavelet: "cdf97" (default), "cdf53", "cdf53-reversible" or a name from PyWavelets; see itk_gpufilters.wavelets().
filter_bank: four lists of taps, as in PyWavelets, instead of a name.
levels: 3 by default; a number, or one for each axis, where 0 leaves the axis out.
boundary: "mirror", "symmetric", "clamp", "zero", "periodic" or "periodization". By default mirror for the cdf
    wavelets and symmetric for the others.
layout: "tiled" (default) or "linear". itk_gpufilters.bands() tells where each band lies.
undecimated: the stationary transform.
level_shift, colour_transform: as in JPEG 2000.
"""

_DESCRIPTION = """description: from itk_gpufilters.describe(), for coefficients that no longer carry their own.
"""

INVERSE_DWT = f"""Turns wavelet coefficients back into an image of the original's size, geometry and type.

{_DESCRIPTION}"""

BAND = f"""Copies one band out of wavelet coefficients, with the geometry that lays it over the original.

level: 1 (default) is the finest. The approximation belongs to the last level.
orientation: L or H for each axis, such as "HL".
{_DESCRIPTION}"""

DENOISE = """Removes noise by shrinking wavelet coefficients. It needs no parameters, and keeps the input's type.

strength: 1 by default. More removes more noise and more detail.
noise_sigma: of white noise, in the image's units; a number, or one for each channel. By default it is estimated.
noise_estimate: another filter's GetNoiseEstimate(), which also describes correlated noise.
rician: removes the bias of an MR magnitude image.
method: "adaptive" (default), "local-bayes", "bayes-shrink", "visu-shrink" or "fixed".
levels: a number, or one for each axis.
result: "denoised" (default); or "removed-noise" or "coefficients", which are float.
luma_chroma, channels, fourth_axis_is_series: how colour and time are treated.
wavelet, filter_bank, boundary, maximum_shift, threshold_rule, inner_slope, thresholds, window: for the methods
    other than the adaptive one.
"""

DEVICE = """device: "auto" (default), "cpu", "opencl" or "opencl:N".
keep_output_on_device: makes the function return an itk_gpufilters.DeviceImage, for the next filter.
"""

COMMON = """output_type: a NumPy type, instead of the default.
channel_axis: the axis of an array that holds red, green and blue.

The input is an itk.Image, a filter or a NumPy array, with 2 to 4 axes. Lists are x first, the reverse of an array's
shape. Every other Set... method of the class is a keyword too.
"""
