find_package(ITK REQUIRED COMPONENTS ITKGPUSmoothing ITKGPUThresholding)

add_executable(GPUFiltersITKGPUTests SharedImagesTest.cxx)
target_include_directories(GPUFiltersITKGPUTests SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
target_link_libraries(GPUFiltersITKGPUTests PRIVATE GPUFiltersTestSupport ${ITK_LIBRARIES})
target_compile_options(GPUFiltersITKGPUTests PRIVATE -O0)
add_test(NAME itk-gpu COMMAND GPUFiltersITKGPUTests)
