# For a folder that runs ITK's wrapping, which has CastXML parse the headers as GCC would. A folder that also compiles
# code must then set CMAKE_CXX_FLAGS back to compiler_flags.
set(CMAKE_CXX_STANDARD 17)
# Told that it is GCC, libstdc++ would use an extension that CastXML's Clang lacks.
set(compiler_flags "${CMAKE_CXX_FLAGS}")
string(APPEND CMAKE_CXX_FLAGS " -D_GLIBCXX_CLANG")
