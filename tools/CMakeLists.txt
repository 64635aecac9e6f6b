find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS lintel/*.cpp)
add_library(lintel_subcommands OBJECT ${sources})
lintel_build_in_units(lintel_subcommands PRECOMPILE lintel/setup.hpp)
target_link_libraries(lintel_subcommands PUBLIC lintel_platform PRIVATE CLI11::CLI11)

add_executable(lintel_command)
set_target_properties(lintel_command PROPERTIES OUTPUT_NAME lintel)
target_link_libraries(lintel_command PRIVATE lintel_subcommands)
if(LINTEL_SOURCES)
  include(ports/runtimes.cmake)
endif()

# CLI11 is slow to optimise, and runs once. Only a browser has to download it.
set_source_files_properties(lintel/main.cpp PROPERTIES
  COMPILE_OPTIONS $<IF:$<CONFIG:MinSizeRel>,-Oz,-O0>
  SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS LINTEL_VERSION="${PROJECT_VERSION}")

install(TARGETS lintel_command)

if(LINTEL_TESTS)
  add_subdirectory(example)
  add_executable(lintel-edit-bench bench/editor.cpp)
  target_link_libraries(lintel-edit-bench PRIVATE lintel_editor_ui)
endif()
