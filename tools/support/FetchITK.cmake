# Script: unpacks Debian's source package of ITK as DESTINATION, in the way that the wheel's build does.
set(ITK_DIR "no build tree is wanted")
include("${CMAKE_CURRENT_LIST_DIR}/../../wrapping/cmake/Prepare.cmake")
get_filename_component(cache "${DESTINATION}" DIRECTORY)
fetch_debian_source("${DESTINATION}")
