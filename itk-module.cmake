# Outside ITK's own build the GPU headers will do, whether or not their module was built.
set(gpu_module "")
if(ITK_SOURCE_DIR)
  set(gpu_module ITKGPUCommon)
endif()

itk_module(GPUFilters
  DEPENDS
    ITKCommon
    ITKDisplacementField
    ITKImageFunction
    ITKImageGrid
    ITKSmoothing
    ITKTransform
    ${gpu_module}
  DESCRIPTION
    "B-spline decomposition, wavelet transforms, denoising and separable convolution on OpenCL devices and the CPU."
  EXCLUDE_FROM_DEFAULT
)
