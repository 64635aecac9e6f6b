# The tests of a build for another system, which tools/ports.sh runs.
find_package(Python3 3.11 REQUIRED)
cmake_path(GET PROJECT_BINARY_DIR FILENAME port)
add_test(NAME ports/${port}_test.py COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${port}_test.py)
set_tests_properties(ports/${port}_test.py PROPERTIES ENVIRONMENT
  "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/tools;XDG_CACHE_HOME=${PROJECT_SOURCE_DIR}/build/release/cache")
if(WIN32) # It stops Wine's server.
  set_tests_properties(ports/windows_test.py PROPERTIES RUN_SERIAL ON)
endif()
if(LINTEL_TESTS) # It has all of the C++ tests.
  return()
endif()

# Otherwise it has those files of them that check an approved frame hash.
set(tests ${PROJECT_SOURCE_DIR}/tests)
file(GLOB test_sources CONFIGURE_DEPENDS ${tests}/*/*_test.cpp)
set(sources main files frame_hash level_cut playing random_map support twin)
list(TRANSFORM sources REPLACE ".+" "${tests}/support/\\0.cpp")
foreach(source IN LISTS test_sources)
  file(STRINGS ${source} has_hashes REGEX "support/frame_hash.hpp")
  if(has_hashes)
    list(APPEND sources ${source})
    file(RELATIVE_PATH name ${tests} ${source})
    add_test(NAME ${name} COMMAND lintel_tests --source-file=*/${name})
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endif()
endforeach()

add_executable(lintel_tests ${sources})
lintel_build_in_units(lintel_tests "tests/[a-z]+/[a-z_]+_test")
set_source_files_properties(${tests}/support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(lintel_tests PRIVATE ${tests})
target_compile_options(lintel_tests PRIVATE -O1)
target_compile_definitions(lintel_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS LINTEL_IS_SLOW=0
  LINTEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LINTEL_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(lintel_tests PRIVATE lintel_game port_headers)
if(EMSCRIPTEN)
  target_link_options(lintel_tests PRIVATE ${web_link_options} -sNODERAWFS -sPROXY_TO_PTHREAD -sEXIT_RUNTIME)
endif()
