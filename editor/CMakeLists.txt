find_package(CLI11 REQUIRED)
find_package(SDL2 REQUIRED)
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND) # Debian's has only a pkg-config file.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(LintelImGui REQUIRED IMPORTED_TARGET imgui)
  add_library(imgui::imgui ALIAS PkgConfig::LintelImGui)
endif()

# All that needs no window, so that tests and the benchmark can drive it.
set(folders document checks storage views tools scene app commands)
list(TRANSFORM folders APPEND "/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
add_library(lintel_editing STATIC ${sources})
lintel_build_in_units(lintel_editing "editor/" "editor/document/"
  PRECOMPILE document/edits/basics.hpp)
target_include_directories(lintel_editing PUBLIC .)
target_link_libraries(lintel_editing PUBLIC lintel_game)

file(GLOB ui_sources CONFIGURE_DEPENDS ui/*.cpp)
add_library(lintel_editor_ui STATIC ${ui_sources})
lintel_build_in_units(lintel_editor_ui PRECOMPILE app/editor.hpp)
target_link_libraries(lintel_editor_ui PUBLIC lintel_editing lintel_platform SDL2::SDL2 imgui::imgui)

add_executable(lintel_editor WIN32 main.cpp)
set_target_properties(lintel_editor PROPERTIES OUTPUT_NAME lintel-edit)
target_compile_definitions(lintel_editor PRIVATE
  LINTEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(lintel_editor PRIVATE lintel_editor_ui CLI11::CLI11)
add_dependencies(lintel_editor lintel_command) # It plays maps.

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

install(TARGETS lintel_editor)
