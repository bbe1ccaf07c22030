# Included by ITK's wrapping project. Our module needs only the SWIG interfaces of the classes that it derives from or
# passes, so each module's wrapping folder gives way to one that holds just those.
set(ITKCommon_wraps
  itkFixedArray itkVector itkCovariantVector itkPoint stdcomplex vnl_matrix_fixed vnl_matrix vnl_vector ITKCommonBase
  itkSize itkOffset itkArray itkIndex itkContinuousIndex itkMatrix itkRGBPixel itkRGBAPixel itkVariableLengthVector
  itkImageRegion itkImage itkVectorImage itkImageSourceCommon itkImageSource itkImageToImageFilterCommon
  itkImageToImageFilterA itkInPlaceImageFilterA itkFunctionBase itkImageBoundaryCondition)
set(ITKTransform_wraps itkTransformBase)
set(ITKImageFunction_wraps
  itkImageFunctionBase itkInterpolateImageFunction itkExtrapolateImageFunction itkBSplineDecompositionImageFilter)
set(ITKImageGrid_wraps itkResampleImageFilter)
set(ITKSmoothing_wraps itkDiscreteGaussianImageFilter itkSmoothingRecursiveGaussianImageFilter)

include("${CMAKE_CURRENT_LIST_DIR}/CastXML.cmake")

# VNL's instances of its templates would be most of the build. We call few, and none for each pixel.
get_target_property(vnl_sources itkvnl SOURCES)
list(FILTER vnl_sources EXCLUDE REGEX "Templates/.*((_fixed|sparse_matrix)[+](complex|vnl_)|matrix_exp)")
set_target_properties(itkvnl PROPERTIES SOURCES "${vnl_sources}")
target_compile_options(itkvnl PRIVATE -O0)
# Their many small files spend most of their time in the same headers.
set_target_properties(itkvnl ITKCommon PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
# These need their type's overloads before VNL's templates are first seen.
get_target_property(vnl_folder itkvnl SOURCE_DIR)
list(FILTER vnl_sources INCLUDE REGEX "bignum|decnum|rational|complex|alltypes")
list(TRANSFORM vnl_sources PREPEND "${vnl_folder}/")
set_source_files_properties(${vnl_sources} TARGET_DIRECTORY itkvnl PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(ITK_CONFIG_MODULES_ENABLED "")
foreach(module ITKCommon ITKTransform ITKImageFunction ITKImageGrid ITKSmoothing)
  set(folder "${CMAKE_BINARY_DIR}/Trimmed/${module}")
  foreach(wrap IN LISTS ${module}_wraps)
    file(COPY "${${module}_SOURCE_DIR}/wrapping/${wrap}.wrap" DESTINATION "${folder}/wrapping")
  endforeach()
  file(CONFIGURE OUTPUT "${folder}/wrapping/CMakeLists.txt" CONTENT [[
itk_wrap_module(@module@)
set(WRAPPER_SUBMODULE_ORDER ${@module@_wraps})
itk_auto_load_and_end_wrap_submodules()
]] @ONLY)
  # ITK reads a module's definitions from the directory above its wrapping.
  file(CONFIGURE OUTPUT "${folder}/CMakeLists.txt" CONTENT "")
  add_subdirectory("${folder}" "${folder}/build")
  set(${module}_SOURCE_DIR "${folder}")
  set(ITK_MODULE_${module}_DEPENDS ${ITK_CONFIG_MODULES_ENABLED})
  list(APPEND ITK_CONFIG_MODULES_ENABLED ${module})
endforeach()
