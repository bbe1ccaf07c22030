# GPUFiltersFactory::Register(). Every override instantiates its ITK parent, which is slow to compile, so this is a
# library of its own, with an object file for each pixel type.
add_library(GPUFiltersFactory STATIC Register.cxx)
add_library(GPUFilters::Factory ALIAS GPUFiltersFactory)
target_link_libraries(GPUFiltersFactory PUBLIC GPUFilters)

foreach(pixel_type IN ITEMS uint8_t int16_t uint16_t float double)
  set(objects GPUFiltersFactory_${pixel_type})
  add_library(${objects} OBJECT PixelType.cxx)
  target_compile_definitions(${objects} PRIVATE "GPUFILTERS_PIXEL_TYPE=${pixel_type}")
  target_link_libraries(${objects} PRIVATE GPUFilters)
  # GCC sees an index of 2 in a branch of ITK's 2-D interpolator that never runs.
  target_compile_options(${objects} PRIVATE $<$<CONFIG:Release>:-O2> -Wno-array-bounds)
  if(GPUFilters_BUILD_PYTHON)
    # The extension has the same instances, and the linker takes those.
    target_compile_options(${objects} PRIVATE -O0)
  endif()
  target_sources(GPUFiltersFactory PRIVATE $<TARGET_OBJECTS:${objects}>)
endforeach()
