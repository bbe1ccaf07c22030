find_package(ITK REQUIRED COMPONENTS ITKRegistrationCommon)

# A program of its own, so that the other tests need not wait for the factory's library.
add_executable(GPUFiltersFactoryTests FactoryTest.cxx)
target_include_directories(GPUFiltersFactoryTests SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
target_link_libraries(GPUFiltersFactoryTests PRIVATE GPUFilters::Factory GPUFiltersTestSupport ${ITK_LIBRARIES})
target_compile_options(GPUFiltersFactoryTests PRIVATE -O0)
add_test(NAME factory COMMAND GPUFiltersFactoryTests)
