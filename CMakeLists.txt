cmake_minimum_required(VERSION 3.25)
project(lintel VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "A software portal renderer for worlds that cannot exist")

include(CMakeDependentOption)
option(LINTEL_PROGRAMS "Build lintel and lintel-edit, as well as the library" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(LINTEL_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} LINTEL_PROGRAMS OFF)
option(LINTEL_SHARED "Build lintel::engine as a shared library, rather than a static one" ON)
option(LINTEL_WERROR "Treat warnings as errors" OFF)
set(LINTEL_PROGRAM_OPTIONS "" CACHE STRING "Compiler options for everything but the engine")
set(LINTEL_LEFT_OUT_TARGETS "" CACHE STRING "Highway's instruction sets to have no kernels for")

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

include(engine/cmake/build_speed.cmake)

add_subdirectory(engine)
if(NOT LINTEL_PROGRAMS)
  return()
endif()

add_subdirectory(engine/platform)
add_compile_options($<$<CONFIG:Release>:-O2> ${LINTEL_PROGRAM_OPTIONS})
add_subdirectory(tools)
add_subdirectory(editor)

# The build folder is laid out like an installation, so `lintel` finds its maps the same way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lintel)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/maps ${PROJECT_BINARY_DIR}/share/lintel/maps SYMBOLIC)
install(DIRECTORY maps DESTINATION share/lintel)
add_subdirectory(tools/package)

if(LINTEL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
