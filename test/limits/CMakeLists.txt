file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(GPUFiltersLimitTests ${sources})
target_link_libraries(GPUFiltersLimitTests PRIVATE GPUFiltersTestCatalogue)
# tools/check runs the large images.
add_test(NAME limits COMMAND GPUFiltersLimitTests --gtest_filter=-Large*)
