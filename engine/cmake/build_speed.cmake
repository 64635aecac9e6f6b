# What makes builds quick: ccache, unity builds and a precompiled header.

set(LINTEL_UNIT_BYTES 250000 CACHE STRING
  "How much source a unity build compiles at once. More is quicker from cold, less after a change.")
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

find_program(LINTEL_CCACHE ccache)
if(LINTEL_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache needs this sloppiness to work with precompiled headers. Its depend mode spares a miss
  # the second run of the preprocessor.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
    CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1 ${LINTEL_CCACHE})
endif()

# Most of a small file's cost, to a compiler or a linter, is its headers. So the files of each
# folder are compiled together, in units of about LINTEL_UNIT_BYTES. Further arguments are regular
# expressions; the files that match one count as a single folder. SIMD kernels stay on their own,
# because Highway includes each of them again for every instruction set. PRECOMPILE names headers
# of Lintel's own that nearly all of the target's files include.
function(lintel_build_in_units target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" PRECOMPILE)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  set(units "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
    cmake_path(GET name PARENT_PATH group)
    foreach(pattern IN LISTS arg_UNPARSED_ARGUMENTS)
      if(name MATCHES "${pattern}")
        set(group "${pattern}")
      endif()
    endforeach()
    string(MAKE_C_IDENTIFIER "${group}" group)

    file(STRINGS ${source} is_kernel REGEX "foreach_target" LIMIT_COUNT 1)
    if(is_kernel OR NOT CMAKE_UNITY_BUILD)
      list(APPEND units ${name})
      if(is_kernel AND CMAKE_BUILD_TYPE STREQUAL MinSizeRel)
        set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
      endif()
    else()
      file(SIZE ${source} size)
      math(EXPR part "(0${${group}_bytes} + ${size} / 2) / ${LINTEL_UNIT_BYTES}")
      math(EXPR ${group}_bytes "0${${group}_bytes} + ${size}")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group}_${part})
      list(APPEND units ${group}_${part})
      if(name MATCHES "^(tools|engine/(map|doom|asset|level|ui|game|save|script|campaign|export|platform))/")
        # A browser downloads all of the code, so what draws no frame is made as small as it can be.
        set_source_files_properties(
          ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_${part}_cxx.cxx
          PROPERTIES COMPILE_OPTIONS $<$<CONFIG:MinSizeRel>:-Oz>)
      endif()
    endif()
  endforeach()

  # Precompiling costs about as much as it saves in three units.
  list(REMOVE_DUPLICATES units)
  list(LENGTH units count)
  if(count GREATER 3)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional>
      <ranges> <set> <span> <string> <unordered_map> <variant> <vector> <fmt/format.h>
      ${arg_PRECOMPILE})
    # With a precompiled header, GCC takes other headers' constants for the source file's own.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-unused-const-variable>)
  endif()
endfunction()
