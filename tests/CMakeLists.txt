find_package(doctest REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(SDL2 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Python3 3.11 REQUIRED)

# Optimising the tests further takes longer than it saves in running them.
add_compile_options($<$<CONFIG:Release>:-O1>)

string(REGEX MATCH "-fsanitize=[a-z]+" sanitizer_flag "${CMAKE_CXX_FLAGS}")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(lintel_test_support STATIC ${support_sources})
lintel_build_in_units(lintel_test_support)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(lintel_test_support PUBLIC .)
target_link_libraries(lintel_test_support PUBLIC lintel_editing doctest::doctest PRIVATE ZLIB::ZLIB)
target_compile_definitions(lintel_test_support
  PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  LINTEL_IS_SLOW=$<OR:$<BOOL:${sanitizer_flag}>,$<BOOL:${CMAKE_CROSSCOMPILING}>>
  PRIVATE LINTEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LINTEL_BUILD_DIR="${PROJECT_BINARY_DIR}")

# The fuzz targets are part of every build. Only the `fuzz` preset has libFuzzer to link them with.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
list(FILTER fuzz_sources EXCLUDE REGEX "_test\\.cpp$")
add_library(lintel_fuzz_targets STATIC ${fuzz_sources})
lintel_build_in_units(lintel_fuzz_targets)
set_source_files_properties(fuzz/entry.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
pkg_check_modules(LintelXxHash REQUIRED IMPORTED_TARGET libxxhash)
target_include_directories(lintel_fuzz_targets PUBLIC .)
target_link_libraries(lintel_fuzz_targets
  PUBLIC lintel_game doctest::doctest PRIVATE PkgConfig::LintelXxHash)
target_compile_definitions(lintel_fuzz_targets
  PRIVATE DOCTEST_CONFIG_DISABLE LINTEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(LINTEL_FUZZ)
  add_executable(lintel_fuzz fuzz/entry.cpp support/wad_writer.cpp)
  set_target_properties(lintel_fuzz PROPERTIES UNITY_BUILD OFF)
  target_compile_definitions(lintel_fuzz PRIVATE DOCTEST_CONFIG_DISABLE)
  target_link_libraries(lintel_fuzz PRIVATE lintel_fuzz_targets ZLIB::ZLIB)
  target_link_options(lintel_fuzz PRIVATE -fsanitize=fuzzer)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(lintel_tests ${test_sources})
lintel_build_in_units(lintel_tests
  "tests/(core|map|doom|world|editor|platform)/" "tests/(light|render)/" "tests/(sim|audio|game|script|fuzz)/"
  PRECOMPILE support/support.hpp)
# To write models and images.
find_package(JPEG REQUIRED)
pkg_check_modules(LintelWriters REQUIRED IMPORTED_TARGET assimp libwebp)
target_link_libraries(lintel_tests PRIVATE lintel_fuzz_targets lintel_test_support lintel_platform
  lintel::draco JPEG::JPEG PkgConfig::LintelWriters SDL2::SDL2)
if(CMAKE_CROSSCOMPILING) # An emulated program cannot start another.
  set(exclusion "--test-case-exclude=Export saves the map first*")
endif()
foreach(source IN LISTS test_sources)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  add_test(NAME ${name} COMMAND lintel_tests --source-file=*/${name} ${exclusion})
  set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

if(sanitizer_flag STREQUAL "-fsanitize=thread")
  # ThreadSanitizer is slow, so the `threads` preset runs only the cases that are marked for it.
  foreach(part IN ITEMS render light core game editor)
    add_test(NAME threads/${part}
      COMMAND lintel_tests --test-suite=threads --source-file=*/tests/${part}/*)
    set_tests_properties(threads/${part} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
else()
  add_dependencies(lintel_tests lintel_command) # The editor runs it to export.

  # A program of its own, because it replaces operator new, as ThreadSanitizer does.
  add_executable(lintel_allocation_test render/allocation.cpp)
  target_link_libraries(lintel_allocation_test PRIVATE lintel_test_support)
  add_test(NAME render/allocation.cpp COMMAND lintel_allocation_test)
endif()

# Built here too, so that the linters see it. tools/install_test.py builds it as a user would.
add_library(lintel_install_user OBJECT install/user.cpp)
target_link_libraries(lintel_install_user PRIVATE lintel::engine)
add_executable(lintel_install_player install/player.cpp)
target_link_libraries(lintel_install_player PRIVATE lintel::engine)
add_test(NAME install/player.cpp COMMAND lintel_install_player)

if(NOT CMAKE_CROSSCOMPILING) # These start the programs themselves.
  file(GLOB scripts CONFIGURE_DEPENDS tools/*_test.py)
endif()
foreach(script IN LISTS scripts)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${script})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT LINTEL_BUILD=${PROJECT_BINARY_DIR})
endforeach()
if(scripts) # The longest test starts first, so that no core waits for it at the end.
  set_tests_properties(tools/install_test.py PROPERTIES COST 1000)
endif()

# Bakes are shared among the tests, and kept out of the user's own cache.
get_property(all_tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
