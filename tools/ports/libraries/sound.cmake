# libsndfile and its codecs.
block()
  turn_on(INCLUDE_STDINT_H INCLUDE_INTTYPES_H INCLUDE_SYS_TYPES_H)
  foreach(bits 16 32 64)
    set(SIZE${bits} int${bits}_t)
    set(USIZE${bits} uint${bits}_t)
  endforeach()
  configure_file(${from}/libogg/include/ogg/config_types.h.in ${made}/ogg/ogg/config_types.h)
  library(ogg FOLDER libogg FILES src/*.c INCLUDES include)
endblock()

library(vorbis FOLDER libvorbis FILES lib/*.c EXCEPT "barkmel|psytune|tone|vorbisenc|vorbisfile"
  INCLUDES include LINKS port_ogg)
target_include_directories(port_vorbis PRIVATE ${from}/libvorbis/lib)

library(opus FOLDER opus FILES src/*.c celt/*.c silk/*.c silk/float/*.c INCLUDES include
  EXCEPT "[a-z_]*(demo|compare)" DEFINES OPUS_BUILD VAR_ARRAYS HAVE_LRINTF)
target_include_directories(port_opus PRIVATE ${from}/opus/celt ${from}/opus/silk ${from}/opus/silk/float)
file(CREATE_LINK ${from}/opus/include ${made}/headers/opus SYMBOLIC)

library(flac FOLDER flac INCLUDES include FILES src/libFLAC/*.c
  EXCEPT "ogg_|metadata_iterators|[a-z_]*intrin" DEFINES FLAC__HAS_OGG=0 FLAC__NO_ASM
  HAVE_LROUND=1 HAVE_STDINT_H HAVE_INTTYPES_H HAVE_FSEEKO PACKAGE_VERSION="")
target_include_directories(port_flac PRIVATE ${from}/flac/src/libFLAC/include)
target_compile_definitions(port_flac PUBLIC FLAC__NO_DLL)
if(WIN32)
  target_sources(port_flac PRIVATE ${from}/flac/src/share/win_utf8_io/win_utf8_io.c)
endif()

block()
  turn_on(ACCURATE_ROUNDING FRAME_INDEX GAPLESS IEEE_FLOAT USE_NEW_HUFFTABLE NO_8BIT NO_ICY
    NO_ERRORMSG NO_WARNING BUILD_NO_LARGENAME HAVE_INTTYPES_H HAVE_LIMITS_H HAVE_STDINT_H
    HAVE_STDIO_H HAVE_STDLIB_H HAVE_STRERROR HAVE_STRING_H HAVE_STRINGS_H HAVE_SYS_STAT_H
    HAVE_SYS_TYPES_H HAVE_UNISTD_H HAVE_DIRENT_H)
  set(API_VERSION 47)
  set(WITH_SEEKTABLE 1000)
  set(LFS_ALIAS_TYPE off_t)
  set(SIZEOF_LONG __SIZEOF_LONG__)
  set(SIZEOF_OFF_T 8)
  set(INCLUDE_STDLIB_H "#include <stdlib.h>")
  set(INCLUDE_SYS_TYPE_H "#include <sys/types.h>")
  configure_file(${from}/mpg123/ports/cmake/src/config.cmake.h.in ${made}/mpg123/config.h)
  configure_file(${from}/mpg123/src/libmpg123/mpg123.h.in ${made}/mpg123/mpg123.h)
  configure_file(${from}/mpg123/src/libmpg123/fmt123.h ${made}/mpg123/fmt123.h COPYONLY)
  set(files parse frame format dct64 equalizer id3 optimize readers tabinit libmpg123 index layer1
    layer2 layer3 ntom synth synth_s32 synth_real stringbuf feature ../compat/compat
    ../compat/compat_str)
  list(TRANSFORM files APPEND .c)
  library(mpg123 FOLDER mpg123/src/libmpg123 FILES ${files} DEFINES OPT_GENERIC REAL_IS_FLOAT)
  target_include_directories(port_mpg123 PRIVATE
    ${from}/mpg123/src ${from}/mpg123/src/compat ${from}/mpg123/src/libmpg123)
endblock()

block()
  turn_on(COMPILER_IS_GCC CPU_IS_LITTLE_ENDIAN HAVE_EXTERNAL_XIPH_LIBS HAVE_MPEG HAVE_FSTAT
    HAVE_FTRUNCATE HAVE_GMTIME HAVE_INTTYPES_H HAVE_LRINT HAVE_LRINTF HAVE_LROUND HAVE_SNPRINTF
    HAVE_SSIZE_T HAVE_STDBOOL_H HAVE_STDINT_H HAVE_SYS_TYPES_H HAVE_UNISTD_H HAVE_VSNPRINTF
    HAVE_DECL_S_IRGRP)
  set(OS_IS_WIN32 ${WIN32})
  set(USE_WINDOWS_API ${WIN32})
  set(SIZEOF_INT_CODE "#define SIZEOF_INT 4")
  set(SIZEOF_INT64_T_CODE "#define SIZEOF_INT64_T 8")
  set(SIZEOF_LONG_CODE "#define SIZEOF_LONG __SIZEOF_LONG__")
  set(SIZEOF_OFF_T_CODE "#define SIZEOF_OFF_T 8")
  set(SIZEOF_WCHAR_T_CODE "#define SIZEOF_WCHAR_T __SIZEOF_WCHAR_T__")
  configure_file(${from}/libsndfile/src/config.h.cmake ${made}/sndfile/config.h)

  # These two are built as if without MP3, so that they need no LAME. Vorbis's encoder is left out too.
  header(sndfile/no_encoder.c "#include \"sfconfig.h\"\n#undef HAVE_MPEG
    #include \"mpeg_l3_encode.c\"\n#include \"id3.c\"
    int vorbis_encode_init_vbr(void* info, long channels, long rate, float quality) { return -1; }
    int mpeg_l3_encoder_get_bitrate_mode(SF_PRIVATE* file) { return -1; }
    int mpeg_l3_encoder_set_bitrate_mode(SF_PRIVATE* file, int mode) { return 0; }
    int mpeg_l3_encoder_set_quality(SF_PRIVATE* file, double quality) { return 0; }
    int mpeg_l3_encoder_write_id3tag(SF_PRIVATE* file) { return SFE_UNIMPLEMENTED; }\n")
  library(sndfile AS PkgConfig::LintelSndFile FOLDER libsndfile FILES src/*.c src/*/*.c
    EXCEPT "test_|g72x_test|new\\.c|mpeg_l3_encode|id3" INCLUDES include)
  target_sources(port_sndfile PRIVATE ${made}/sndfile/no_encoder.c)
  target_include_directories(port_sndfile PRIVATE ${from}/libsndfile/src)
  target_link_libraries(port_sndfile PRIVATE port_flac port_headers port_mpg123 port_opus port_vorbis)
  foreach(target port_mpg123 port_sndfile)
    target_compile_definitions(${target} PRIVATE _FILE_OFFSET_BITS=64)
  endforeach()
endblock()
