itk_module(GPUFilters
  DEPENDS
    ITKCommon
    ITKImageFunction
    ITKImageGrid
    ITKSmoothing
  DESCRIPTION
    "B-spline decomposition, wavelet transforms, denoising and separable convolution on OpenCL devices and the CPU."
  EXCLUDE_FROM_DEFAULT
)
