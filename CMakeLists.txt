cmake_minimum_required(VERSION 3.25)
project(lintel VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "A software portal renderer for worlds that cannot exist")

option(LINTEL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LINTEL_WERROR "Treat warnings as errors" OFF)
set(LINTEL_PROGRAM_OPTIONS "" CACHE STRING "Compiler options for everything but the engine")

include(GNUInstallDirs)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(CMAKE_INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Most of a file's cost, to a compiler or a linter, is the standard headers. So with
# CMAKE_UNITY_BUILD each folder is one unit, but for the files that Highway includes over again.
# Further arguments are regular expressions; the files that match one are a single unit instead.
function(lintel_unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} is_kernel REGEX "foreach_target" LIMIT_COUNT 1)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE name)
    cmake_path(RELATIVE_PATH name BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    foreach(pattern IN LISTS ARGN)
      if(name MATCHES "${pattern}")
        string(MAKE_C_IDENTIFIER "${pattern}" group)
      endif()
    endforeach()
    if(NOT is_kernel)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
    endif()
  endforeach()
endfunction()

add_subdirectory(engine)
add_compile_options(${LINTEL_PROGRAM_OPTIONS})
add_subdirectory(tools)
add_subdirectory(editor)

# The build folder is laid out like an installation, so `lintel` finds its maps the same way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lintel)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/maps ${PROJECT_BINARY_DIR}/share/lintel/maps SYMBOLIC)
install(DIRECTORY maps DESTINATION share/lintel)

if(LINTEL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
