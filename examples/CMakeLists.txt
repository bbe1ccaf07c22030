find_package(ITK REQUIRED COMPONENTS ITKIOMeta ITKIONIFTI ITKIONRRD ITKRegistrationMethodsv4)
include("${ITK_USE_FILE}")

add_executable(RegisterVolume RegisterVolume.cxx)
target_link_libraries(RegisterVolume PRIVATE GPUFilters::Factory ${ITK_LIBRARIES})
target_compile_options(RegisterVolume PRIVATE $<$<CONFIG:Release>:-O2>)

add_test(NAME example-registration COMMAND RegisterVolume "${PROJECT_SOURCE_DIR}/data/anatomical.nii")

add_executable(DenoiseVolume DenoiseVolume.cxx)
target_link_libraries(DenoiseVolume PRIVATE GPUFilters::GPUFilters ${ITK_LIBRARIES})
target_compile_options(DenoiseVolume PRIVATE -O0)
add_test(NAME example-denoising COMMAND DenoiseVolume "${PROJECT_SOURCE_DIR}/data/anatomical.nii" denoised.nii)
