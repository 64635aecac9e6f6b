if(LINTEL_SOURCES)
  find_package(Threads REQUIRED)
else()
  include(cmake/dependencies.cmake)
endif()
include(cmake/embed.cmake)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)

# Everything in this repository sees the engine's private headers, and is compiled alike.
add_library(lintel_internal INTERFACE)
target_include_directories(lintel_internal INTERFACE . include ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lintel_internal INTERFACE fmt::fmt Threads::Threads)
target_compile_options(lintel_internal INTERFACE
  -ffp-contract=off # A fused multiply-add would change frame hashes between processors.
  -fno-math-errno -fno-trapping-math
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast
  -Wno-missing-field-initializers
  $<$<BOOL:${LINTEL_WERROR}>:-Werror>)

# The page that `lintel columns` fills in is compiled into the library.
foreach(name index.html page.js plan.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS render/debug/page/${name})
  file(READ render/debug/page/${name} ${name})
endforeach()
string(CONFIGURE "${index.html}" page @ONLY)
file(CONFIGURE OUTPUT page_html.hpp @ONLY CONTENT
  "#pragma once\n#include <string_view>\nconstexpr std::string_view page_html = R\"html(@page@)html\";\n")

# lintel_core is all of the engine but its window. Its symbols are all private.
if(WIN32)
  set(system os/windows)
elseif(EMSCRIPTEN)
  set(system os/posix os/web)
else()
  set(system os/posix os/linux)
endif()
set(folders ${system} core map asset doom world visibility raster light render sim audio ui level game save
  script campaign export)
list(TRANSFORM folders APPEND "/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
add_library(lintel_core STATIC ${sources})
lintel_build_in_units(lintel_core "engine/(os/(posix|linux|web)|core)/" "engine/map/" "engine/asset/"
  "engine/asset/import/" "engine/(world|visibility)/" "engine/(raster|render)/" "engine/light/"
  "engine/(sim|level|audio|ui)/" "engine/(game|save|campaign)/" "engine/script/")

find_path(LINTEL_FONTS DejaVuSans-Bold.ttf REQUIRED
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
  NO_CMAKE_FIND_ROOT_PATH DOC "The folder of DejaVu Sans")
lintel_embed(lintel_core embedded_fonts ${LINTEL_FONTS}
  ${LINTEL_FONTS}/DejaVuSans.ttf ${LINTEL_FONTS}/DejaVuSans-Bold.ttf)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/scripts/*.lua)
list(FILTER scripts EXCLUDE REGEX "/annotations/")
lintel_embed(lintel_core embedded_scripts ${PROJECT_SOURCE_DIR}/maps/scripts ${scripts})

target_link_libraries(lintel_core PRIVATE
  $<BUILD_INTERFACE:lintel_internal> $<BUILD_INTERFACE:FastFloat::fast_float>
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  ${CMAKE_DL_LIBS} lintel::draco fmt::fmt hwy::hwy JPEG::JPEG Threads::Threads ZLIB::ZLIB
  PkgConfig::LintelAssimp PkgConfig::LintelExif PkgConfig::LintelFreeType
  PkgConfig::LintelLua PkgConfig::LintelSndFile
  PkgConfig::LintelStb PkgConfig::LintelToml PkgConfig::LintelWebP PkgConfig::LintelXxHash
  PkgConfig::LintelZip)

if(WIN32)
  target_link_libraries(lintel_core PRIVATE synchronization)
  set(widen _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_) # std::codecvt<wchar_t, char, int>::do_in
  set_source_files_properties(os/windows/utf8_paths.cpp PROPERTIES
    COMPILE_DEFINITIONS LINTEL_WIDEN_SYMBOL="${widen}" SKIP_PRECOMPILE_HEADERS ON)
  target_link_options(lintel_core INTERFACE LINKER:--wrap=${widen},--undefined=__wrap_${widen})
endif()

# Kernels need vectors whose width is known when they are compiled.
set(left_out HWY_SVE HWY_SVE2 HWY_SVE_256 HWY_SVE2_128 HWY_RVV ${LINTEL_LEFT_OUT_TARGETS})
list(JOIN left_out "|" left_out)
target_compile_definitions(lintel_core PRIVATE "HWY_DISABLED_TARGETS=(${left_out})")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # Every such processor has NEON. To choose as it runs, Highway 1.0 would ask for AES too.
  target_compile_definitions(lintel_core PRIVATE TOOLCHAIN_MISS_SYS_AUXV_H)
endif()

# The programs and the tests link lintel_game.
add_library(lintel_game INTERFACE)
target_link_libraries(lintel_game INTERFACE lintel_core lintel_internal)
if(LINTEL_SOURCES) # A port has only the programs.
  return()
endif()

# lintel::engine is the public library.
if(LINTEL_SHARED)
  set(library_type SHARED)
else()
  set(library_type STATIC)
endif()
add_library(lintel_engine ${library_type} api/level.cpp api/renderer.cpp api/simulation.cpp)
add_library(lintel::engine ALIAS lintel_engine)
set_target_properties(lintel_engine PROPERTIES
  OUTPUT_NAME lintel
  EXPORT_NAME engine
  UNITY_BUILD OFF
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(lintel_core lintel_engine PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(lintel_engine PUBLIC cxx_std_20)
target_include_directories(lintel_engine PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lintel_engine PRIVATE lintel_core $<BUILD_INTERFACE:lintel_internal>)

# A game module may link the shared library. It is loaded from memory and has no folder to search,
# so the programs must have loaded the library already.
if(LINTEL_PROGRAMS AND LINTEL_SHARED)
  target_link_libraries(lintel_game INTERFACE lintel_engine)
  target_link_options(lintel_game INTERFACE LINKER:--no-as-needed)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lintel)
install(TARGETS lintel_engine EXPORT lintel)
if(LINTEL_SHARED)
  target_link_options(lintel_engine PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.map)
else()
  install(TARGETS lintel_core EXPORT lintel)
  install(FILES cmake/dependencies.cmake DESTINATION ${package_folder})
endif()
install(DIRECTORY include/lintel TYPE INCLUDE)
install(EXPORT lintel NAMESPACE lintel:: FILE lintelTargets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICES.md TYPE DOC)

include(CMakePackageConfigHelpers)
configure_file(cmake/lintelConfig.cmake.in lintelConfig.cmake @ONLY)
write_basic_package_version_file(lintelConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lintelConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/lintelConfigVersion.cmake DESTINATION ${package_folder})
