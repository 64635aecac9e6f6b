# SDL is kept out of the library, so that headless programs do not need it.
find_package(SDL2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(EMSCRIPTEN)
  list(APPEND sources web/page.cpp)
endif()
add_library(lintel_platform STATIC ${sources})
lintel_build_in_units(lintel_platform)
target_link_libraries(lintel_platform PUBLIC lintel_game PRIVATE SDL2::SDL2)
