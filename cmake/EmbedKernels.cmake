# Script: writes OUTPUT, a C++ table of the text of every file below KERNEL_DIR.
file(GLOB_RECURSE names RELATIVE "${KERNEL_DIR}" "${KERNEL_DIR}/*.h" "${KERNEL_DIR}/*.cl")
set(table "")
foreach(name IN LISTS names)
  file(READ "${KERNEL_DIR}/${name}" text)
  string(APPEND table "{ \"${name}\", R\"kernel(${text})kernel\" },\n")
endforeach()
file(WRITE "${OUTPUT}" "${table}")
