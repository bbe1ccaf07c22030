itk_module(GPUFilters
  DEPENDS
    ITKCommon
    ITKDisplacementField
    ITKImageFunction
    ITKImageGrid
    ITKSmoothing
    ITKTransform
  DESCRIPTION
    "B-spline decomposition, wavelet transforms, denoising and separable convolution on OpenCL devices and the CPU."
  EXCLUDE_FROM_DEFAULT
)
