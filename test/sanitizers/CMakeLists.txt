# For tools/check: the test programs' own objects, linked with a library that it has built with sanitizers.
function(add_sanitized_program program sanitizers)
  string(REGEX REPLACE ",.*" "" name "${sanitizers}")
  set(library "${PROJECT_BINARY_DIR}/sanitize-${name}/src/libGPUFilters.a")
  add_executable(${program}-${name} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${program}>)
  get_target_property(libraries ${program} LINK_LIBRARIES)
  target_link_libraries(${program}-${name} PRIVATE ${libraries})
  # It goes before all else, so that of each inline function the sanitized copy is taken.
  target_link_options(${program}-${name} PRIVATE
    -fsanitize=${sanitizers} "LINKER:--whole-archive,${library},--no-whole-archive")
  set_target_properties(${program}-${name} PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS "${library}")
endfunction()

foreach(program GPUFiltersTests GPUFiltersLimitTests GPUFiltersFaultTests)
  add_sanitized_program(${program} address,undefined)
endforeach()
add_sanitized_program(GPUFiltersLimitTests thread)
