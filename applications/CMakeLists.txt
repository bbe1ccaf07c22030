find_package(CLI11 REQUIRED)
find_package(TIFF REQUIRED)
# Only the command reads files, so ITK's formats are found here and not for the library.
find_package(ITK REQUIRED COMPONENTS ITKImageIO ITKTransformIO ITKIOGDCM ITKGDCM ITKMetaIO ITKNIFTI ITKNrrdIO ITKZLIB)
include("${ITK_USE_FILE}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cxx)
# The viewer in vtk/ is the same program but for this file.
list(FILTER sources EXCLUDE REGEX "/view/StartViewer.cxx$")
add_executable(itk-gpufilters view/StartViewer.cxx)
add_library(GPUFiltersCommand OBJECT ${sources})
gpufilters_unite_folders(GPUFiltersCommand ${sources})
target_link_libraries(itk-gpufilters PRIVATE GPUFiltersCommand)
target_include_directories(GPUFiltersCommand PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_include_directories(GPUFiltersCommand SYSTEM PUBLIC ${ITK_INCLUDE_DIRS})
target_compile_definitions(GPUFiltersCommand PRIVATE GPUFILTERS_VERSION="${PROJECT_VERSION}")
target_link_libraries(GPUFiltersCommand PUBLIC GPUFilters CLI11::CLI11 TIFF::TIFF ${ITK_LIBRARIES})
# Most pixel loops are in the library; here more optimisation would only lengthen the build.
target_compile_options(GPUFiltersCommand PUBLIC -O1)
set_source_files_properties(io/StoredPixels.cxx PROPERTIES COMPILE_OPTIONS -O3)
set_source_files_properties(Main.cxx PROPERTIES COMPILE_OPTIONS -O0)
