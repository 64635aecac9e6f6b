# The libraries that the engine links. A static installation finds them again with this file.
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(JPEG REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LintelAssimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(LintelExif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(LintelFreeType REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(LintelLua REQUIRED IMPORTED_TARGET lua5.4-c++) # Its errors unwind the C++ stack.
pkg_check_modules(LintelSndFile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(LintelStb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(LintelToml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(LintelWebP REQUIRED IMPORTED_TARGET libwebp)
pkg_check_modules(LintelXxHash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(LintelZip REQUIRED IMPORTED_TARGET libzip)

# Draco's pkg-config file is broken in Debian 13, and its CMake package ignores a sysroot in Debian 12.
find_library(LINTEL_DRACO_LIBRARY draco REQUIRED)
find_path(LINTEL_DRACO_HEADERS draco/draco_features.h REQUIRED)
if(NOT TARGET lintel::draco)
  add_library(lintel::draco UNKNOWN IMPORTED GLOBAL)
  set_target_properties(lintel::draco PROPERTIES
    IMPORTED_LOCATION ${LINTEL_DRACO_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${LINTEL_DRACO_HEADERS})
endif()
