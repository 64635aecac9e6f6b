# The libraries that read images and fonts.
header(stb/stb.c "#define STB_IMAGE_IMPLEMENTATION\n#define STB_IMAGE_WRITE_IMPLEMENTATION
  #include <stb_image.h>\n#include <stb_image_write.h>\n")
add_library(port_stb STATIC ${made}/stb/stb.c)
target_link_libraries(port_stb PUBLIC port_headers)
add_library(PkgConfig::LintelStb ALIAS port_stb)

block()
  turn_on(D_ARITH_CODING_SUPPORTED MEM_SRCDST_SUPPORTED LIBJPEG_TURBO_VERSION_NUMBER)
  set(JPEG_LIB_VERSION 62)
  set(BITS_IN_JSAMPLE 8)
  set(INLINE inline)
  set(THREAD_LOCAL __thread)
  set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
  foreach(name jconfig.h jconfigint.h jversion.h)
    configure_file(${from}/libjpeg-turbo/${name}.in ${made}/jpeg/${name})
  endforeach()
  library(jpeg AS JPEG::JPEG FOLDER libjpeg-turbo INCLUDES .
    FILES jd*.c jidct*.c jquant*.c jmem*.c jaricom.c jcomapi.c jerror.c jsimd_none.c jutils.c
    EXCEPT "jd(col565|colext|mrg|ata...-tj)")
endblock()

header(exif/config.h "#define GETTEXT_PACKAGE \"\"\n#define LOCALEDIR \"\"\n")
header(exif/libexif/_stdint.h "#include <stdint.h>\n")
library(exif AS PkgConfig::LintelExif FOLDER libexif FILES libexif/*.c libexif/*/*.c INCLUDES .)

library(webp AS PkgConfig::LintelWebP FOLDER libwebp INCLUDES . src
  FILES src/dec/*.c src/dsp/*.c src/utils/*.c
  EXCEPT "cost|enc|lossless_enc|ssim|[a-z_]*_(mips|msa|neon)")

header(freetype/modules.h "FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
  FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
  FT_USE_MODULE(FT_Module_Class, psaux_module_class)
  FT_USE_MODULE(FT_Module_Class, psnames_module_class)
  FT_USE_MODULE(FT_Module_Class, sfnt_module_class)\n")
library(freetype AS PkgConfig::LintelFreeType FOLDER freetype INCLUDES include LINKS port_zlib
  FILES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c
  src/base/ftsystem.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c src/psnames/psnames.c
  src/sfnt/sfnt.c src/truetype/truetype.c
  DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_MODULES_H="modules.h")
