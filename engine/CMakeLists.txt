find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LintelAssimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(LintelDraco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(LintelExif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(LintelSndFile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(LintelStb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(LintelToml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(LintelWebP REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(LintelXxHash REQUIRED IMPORTED_TARGET libxxhash)

# The page that `lintel columns` fills in is compiled into the library.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS render/debug/page.html)
file(READ render/debug/page.html page)
file(CONFIGURE OUTPUT page_html.hpp @ONLY CONTENT
  "#pragma once\n#include <string_view>\nconstexpr std::string_view page_html = R\"html(@page@)html\";\n")

set(folders core map asset doom world visibility raster light render sim audio game api)
list(TRANSFORM folders APPEND "/*.cpp")
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS ${folders})

add_library(lintel_engine SHARED ${engine_sources})
lintel_unite_by_folder(lintel_engine "engine/asset/" "engine/asset/import/" "engine/(world|visibility)/"
  "engine/(raster|render)/" "engine/light/" "engine/(sim|audio|api)/")
add_library(lintel::engine ALIAS lintel_engine)
set_target_properties(lintel_engine PROPERTIES
  OUTPUT_NAME lintel
  EXPORT_NAME engine
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_features(lintel_engine PUBLIC cxx_std_20)
target_compile_options(lintel_engine PRIVATE -fno-semantic-interposition -fvisibility-inlines-hidden)
target_link_options(lintel_engine PRIVATE -Wl,-Bsymbolic-functions)
target_include_directories(lintel_engine PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Everything in this repository sees the engine's private headers, and is compiled alike.
add_library(lintel_internal INTERFACE)
target_include_directories(lintel_internal INTERFACE . include ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lintel_internal INTERFACE fmt::fmt Threads::Threads)
target_compile_options(lintel_internal INTERFACE
  -ffp-contract=off # A fused multiply-add would change frame hashes between processors.
  -fno-math-errno
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast
  -Wno-missing-field-initializers
  $<$<BOOL:${LINTEL_WERROR}>:-Werror>)

target_link_libraries(lintel_engine PRIVATE $<BUILD_INTERFACE:lintel_internal>
  ${CMAKE_DL_LIBS} hwy::hwy JPEG::JPEG nlohmann_json::nlohmann_json ZLIB::ZLIB
  PkgConfig::LintelAssimp PkgConfig::LintelDraco PkgConfig::LintelExif PkgConfig::LintelSndFile
  PkgConfig::LintelStb PkgConfig::LintelToml PkgConfig::LintelWebP PkgConfig::LintelXxHash)

# Kernels need vectors whose width is known when they are compiled.
set(left_out HWY_SVE HWY_SVE2 HWY_SVE_256 HWY_SVE2_128 HWY_RVV ${LINTEL_LEFT_OUT_TARGETS})
list(JOIN left_out "|" left_out)
target_compile_definitions(lintel_engine PRIVATE "HWY_DISABLED_TARGETS=(${left_out})")

install(TARGETS lintel_engine EXPORT lintel)
install(DIRECTORY include/lintel TYPE INCLUDE)
install(EXPORT lintel NAMESPACE lintel:: FILE lintelConfig.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/lintel)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(lintelConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lintelConfigVersion.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/lintel)
