# Builds the libraries that Lintel links, for systems where Debian has no build of them. LINTEL_SOURCES
# has a folder for each Debian source package. Only the parts that Lintel calls are compiled, and
# each target has the name that the system's library would have.
enable_language(C)
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS ON)
add_compile_options(-w $<$<CONFIG:Release>:-O2> -ffp-contract=off)
set(from ${LINTEL_SOURCES})
set(made ${CMAKE_CURRENT_BINARY_DIR}/made)

# library(NAME [AS alias] FOLDER f FILES glob... [EXCEPT regex] [INCLUDES ...] [DEFINES ...] [LINKS ...])
# Files and includes are named from the folder. Configured headers go in ${made}/NAME.
function(library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "AS;FOLDER;EXCEPT" "FILES;INCLUDES;DEFINES;LINKS")
  list(TRANSFORM arg_FILES PREPEND ${from}/${arg_FOLDER}/)
  list(TRANSFORM arg_INCLUDES PREPEND ${from}/${arg_FOLDER}/)
  file(GLOB files ${arg_FILES})
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "/(${arg_EXCEPT})[^/]*$")
  endif()
  add_library(port_${name} STATIC EXCLUDE_FROM_ALL ${files})
  target_include_directories(port_${name} SYSTEM BEFORE PUBLIC ${made}/${name} ${arg_INCLUDES})
  target_compile_definitions(port_${name} PRIVATE ${arg_DEFINES})
  target_link_libraries(port_${name} PUBLIC ${arg_LINKS})
  if(arg_AS)
    add_library(${arg_AS} ALIAS port_${name})
  endif()
endfunction()

function(header name text)
  file(CONFIGURE OUTPUT ${made}/${name} CONTENT "${text}" @ONLY)
endfunction()

function(turn_on)
  foreach(name IN LISTS ARGN)
    set(${name} 1 PARENT_SCOPE)
  endforeach()
endfunction()

foreach(package cli11 fastfloat fmt hwy imgui jpeg nlohmann_json sdl2 zlib)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake)
endforeach()

# Debian's own packages of these are only headers, so they serve any system.
file(MAKE_DIRECTORY ${made}/headers)
foreach(name CLI doctest fast_float nlohmann stb toml++ utf8cpp)
  file(CREATE_LINK /usr/include/${name} ${made}/headers/${name} SYMBOLIC)
endforeach()
add_library(port_headers INTERFACE)
target_include_directories(port_headers SYSTEM INTERFACE
  ${made}/headers ${made}/headers/stb ${made}/headers/utf8cpp)
foreach(alias CLI11::CLI11 FastFloat::fast_float nlohmann_json::nlohmann_json PkgConfig::LintelToml)
  add_library(${alias} ALIAS port_headers)
endforeach()

library(fmt AS fmt::fmt FOLDER fmtlib FILES src/format.cc INCLUDES include)
library(hwy AS hwy::hwy FOLDER highway INCLUDES .
  FILES hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
library(xxhash AS PkgConfig::LintelXxHash FOLDER xxhash FILES xxhash.c INCLUDES .)
library(zlib AS ZLIB::ZLIB FOLDER zlib FILES *.c EXCEPT gz INCLUDES .)

header(lua/lua5.4-deb-multiarch.h "#define DEB_HOST_MULTIARCH \"\"\n")
library(lua AS PkgConfig::LintelLua FOLDER lua5.4 FILES src/*.c EXCEPT "luac?\\.c" INCLUDES src)
get_target_property(files port_lua SOURCES)
set_source_files_properties(${files} PROPERTIES LANGUAGE CXX) # Its errors unwind the C++ stack.

block()
  turn_on(ZIP_STATIC HAVE_FILENO HAVE_FSEEKO HAVE_FTELLO HAVE_SNPRINTF HAVE_STRCASECMP HAVE_STRDUP
    HAVE_STDBOOL_H HAVE_STRINGS_H HAVE_UNISTD_H)
  set(SIZEOF_OFF_T 8)
  set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
  set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
  set(ZIP_NULLABLE_DEFINES "#define _Nullable\n#define _Nonnull")
  foreach(bits 8 16 32 64)
    set(ZIP_INT${bits}_T int${bits}_t)
    set(ZIP_UINT${bits}_T uint${bits}_t)
  endforeach()
  configure_file(${from}/libzip/cmake-config.h.in ${made}/zip/config.h)
  configure_file(${from}/libzip/cmake-zipconf.h.in ${made}/zip/zipconf.h)

  # Its table of errors is made from the comments in its header.
  file(READ ${from}/libzip/lib/zip.h text)
  string(REGEX MATCHALL "#define ZIP_ER_[A-Z_]+ [0-9]+[ \t]+/\\* [NSZ] [^*]+ \\*/" errors "${text}")
  list(TRANSFORM errors REPLACE ".*/\\* . (.+) \\*/" "\"\\1\"," OUTPUT_VARIABLE texts)
  list(TRANSFORM errors REPLACE ".*/\\* (.) .*" "\\1," OUTPUT_VARIABLE types)
  list(JOIN texts "" texts)
  list(JOIN types "" types)
  list(LENGTH errors count)
  header(zip/errors.c "enum { N, S, Z };\nconst int _zip_nerr_str = ${count};
    const char* const _zip_err_str[] = {${texts}};\nconst int _zip_err_type[] = {${types}};\n")
  if(WIN32)
    set(foreign "mkstempm|random_u|source_file_stdio_named")
  else()
    set(foreign "random_(uwp|win32)|source_file_win32")
  endif()
  library(zip AS PkgConfig::LintelZip FOLDER libzip FILES lib/*.c INCLUDES lib LINKS port_zlib
    EXCEPT "zip_(crypto|algorithm_(bzip2|xz)|(source_)?winzip|${foreign})"
    DEFINES _FILE_OFFSET_BITS=64)
  target_sources(port_zip PRIVATE ${made}/zip/errors.c)
endblock()

include(pictures.cmake)
include(models.cmake)
include(sound.cmake)
include(windowing.cmake)

foreach(target port_assimp port_draco)
  target_compile_options(${target} PRIVATE $<$<CONFIG:MinSizeRel>:-Oz>)
endforeach()
