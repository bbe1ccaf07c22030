find_package(CLI11 REQUIRED)
# Only the command reads files, so ITK's formats are found here and not for the library.
find_package(ITK REQUIRED COMPONENTS ITKImageIO ITKTransformIO ITKIOGDCM ITKGDCM ITKZLIB)
include("${ITK_USE_FILE}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cxx)
add_executable(itk-gpufilters ${sources})
target_include_directories(itk-gpufilters PRIVATE . "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(itk-gpufilters PRIVATE GPUFILTERS_VERSION="${PROJECT_VERSION}")
target_link_libraries(itk-gpufilters PRIVATE GPUFilters CLI11::CLI11 ${ITK_LIBRARIES})
# The pixel loops are in the library; here more optimisation would only lengthen the build.
target_compile_options(itk-gpufilters PRIVATE -O1)
set_source_files_properties(Main.cxx PROPERTIES COMPILE_OPTIONS -O0)
