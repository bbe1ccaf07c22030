# Sets ITK_DIR to a build tree with Python wrapping, which no package ships. The tree is made once and cached.
set(GPUFilters_ITK_SOURCE_DIR "$ENV{ITK_SOURCE_DIR}" CACHE PATH "The source of ITK 5.4; if empty, Debian's is fetched")

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${cache}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Debian 14 has an ITK 5.4 that GCC 16 compiles. A private source list gets it from this machine's mirror, on any Debian.
function(fetch_debian_source destination)
  execute_process(COMMAND apt-get indextargets --no-release-info --format "$(REPO_URI)"
    OUTPUT_VARIABLE mirrors ERROR_QUIET)
  if(NOT mirrors MATCHES "([^\n]*/debian/)\n")
    message(FATAL_ERROR "This machine has no Debian mirror to fetch ITK from. "
                        "Set the environment variable ITK_SOURCE_DIR to the source of ITK 5.4.7 or a later 5.4.")
  endif()
  set(apt "${cache}/apt")
  file(MAKE_DIRECTORY "${apt}/lists/partial")
  file(WRITE "${apt}/sources.list"
    "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${CMAKE_MATCH_1} forky main\n")
  set(apt_get "${CMAKE_COMMAND}" -E chdir "${apt}" apt-get -q "-oDir::Etc::SourceList=${apt}/sources.list"
    -oDir::Etc::SourceParts=- "-oDir::State::Lists=${apt}/lists" "-oDir::Cache=${apt}")
  run(${apt_get} update)
  run(${apt_get} source --download-only insighttoolkit5)
  file(GLOB archive "${apt}/*.orig.tar.*")
  file(MAKE_DIRECTORY "${apt}/source")
  run(tar -xf "${archive}" -C "${apt}/source" --strip-components=1 --exclude=.ExternalData)
  file(RENAME "${apt}/source" "${destination}")
  file(REMOVE_RECURSE "${apt}")
endfunction()

function(prepare_itk)
  set(cache "$ENV{XDG_CACHE_HOME}")
  if(NOT cache)
    set(cache "$ENV{HOME}/.cache")
  endif()
  string(APPEND cache /itk-gpufilters)
  # Held until CMake ends, so that two builds do not make the same tree.
  file(LOCK "${cache}" DIRECTORY)

  set(source "${GPUFilters_ITK_SOURCE_DIR}")
  if(NOT source)
    set(source "${cache}/itk-source")
    if(NOT EXISTS "${source}")
      fetch_debian_source("${source}")
    endif()
  endif()

  set(trim "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Trim.cmake")
  file(MD5 "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" recipe)
  file(MD5 "${trim}" wraps)
  string(MD5 key "${recipe} ${wraps} ${source} ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
  set(tree "${cache}/itk-${key}")
  # A module's build writes into the tree, after which the tree's own build would redo every interface.
  if(NOT EXISTS "${tree}/complete")
    file(REMOVE_RECURSE "${tree}")
    file(WRITE "${tree}/dimensions.cmake" [[set(ITK_WRAP_IMAGE_DIMS "2;3;4" CACHE STRING "")]])
    # The types and TBB are those of the official wheels, with which ours shares objects and the choice of threader.
    run("${CMAKE_COMMAND}" -S "${source}" -B "${tree}" -G "${CMAKE_GENERATOR}" -Wno-author -C "${tree}/dimensions.cmake"
      "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" "-DPython3_EXECUTABLE=${Python3_EXECUTABLE}"
      "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
      -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG" "-DCMAKE_C_FLAGS_RELEASE=-O1 -DNDEBUG"
      -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DITK_FORBID_DOWNLOADS=ON -DITK_BUILD_DEFAULT_MODULES=OFF
      -DITKGroup_Core=OFF -DModule_ITKDisplacementField=ON -DModule_ITKImageGrid=ON -DModule_ITKSmoothing=ON -DModule_ITKTBB=ON
      -DITK_WRAP_PYTHON=ON -DITK_USE_SYSTEM_SWIG=ON -DITK_USE_SYSTEM_CASTXML=ON "-DCASTXML_EXECUTABLE=${CASTXML_EXECUTABLE}"
      -DITK_WRAP_unsigned_short=ON -DITK_WRAP_double=ON -DITK_WRAP_complex_double=ON
      "-DCMAKE_PROJECT_WrapITK_INCLUDE=${trim}")
    run("${CMAKE_COMMAND}" --build "${tree}" --target ITKSmoothingSwig ITKPyBaseSwig ${GPUFilters_ITK_LIBRARIES})
    file(TOUCH "${tree}/complete")
  endif()
  set(ITK_DIR "${tree}" PARENT_SCOPE)
endfunction()

# All of ITK that the extension links. The modules' other libraries are not built.
set(GPUFilters_ITK_LIBRARIES ITKCommon ITKSmoothing ITKStatistics ITKTransform)
if(NOT ITK_DIR)
  find_program(CASTXML_EXECUTABLE castxml)
  execute_process(COMMAND "${CASTXML_EXECUTABLE}" --version OUTPUT_VARIABLE castxml_text)
  if(NOT castxml_text MATCHES "castxml version ([0-9.]+)" OR CMAKE_MATCH_1 VERSION_LESS 0.7)
    message(FATAL_ERROR "The Python wrapping needs CastXML 0.7 on the path, such as conda-forge's. tools/wheel installs it.")
  endif()
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  prepare_itk()
endif()
