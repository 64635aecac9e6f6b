# SDL, as its own header for each system configures it, and Dear ImGui.
block()
  set(folders . atomic audio audio/disk audio/dummy cpuinfo dynapi events file haptic joystick
    joystick/virtual libm locale misc power render render/software sensor sensor/dummy stdlib thread
    timer video video/dummy video/offscreen video/yuv2rgb hidapi)
  if(WIN32)
    list(APPEND folders audio/directsound audio/wasapi audio/winmm core/windows filesystem/windows
      haptic/windows joystick/hidapi joystick/windows loadso/windows locale/windows misc/windows
      power/windows render/direct3d render/direct3d11 render/direct3d12 render/opengl
      sensor/windows thread/windows timer/windows video/windows)
    set(files src/thread/generic/SDL_syscond.c)
    set(defines SDL_VIDEO_OPENGL_EGL=0 SDL_VIDEO_OPENGL_ES2=0 SDL_VIDEO_RENDER_OGL_ES2=0
      _INC_WINSDKVER) # MinGW has only a part of the SDK whose version that header gives.
    set(links imm32 ole32 oleaut32 setupapi uuid version winmm)
  else()
    list(APPEND folders audio/emscripten filesystem/emscripten haptic/dummy joystick/emscripten
      loadso/dlopen locale/emscripten misc/emscripten power/emscripten render/opengles2 thread/generic
      timer/unix video/emscripten)
  endif()
  list(TRANSFORM folders REPLACE ".+" "src/\\0/*.c")
  library(sdl AS SDL2::SDL2 FOLDER libsdl2 FILES ${folders} ${files} INCLUDES include LINKS ${links}
    DEFINES ${defines})
  target_compile_definitions(port_sdl PUBLIC SDL_MAIN_HANDLED)
endblock()

library(imgui AS imgui::imgui FOLDER imgui FILES *.cpp misc/cpp/*.cpp EXCEPT imgui_demo
  INCLUDES . misc/cpp LINKS port_headers)
