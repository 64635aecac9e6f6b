# The programs that an export carries. `cmake --install --component runtime` gathers them.
if(WIN32)
  add_executable(play WIN32) # It has no console.
  target_link_libraries(play PRIVATE lintel_subcommands)
  install(TARGETS play DESTINATION . COMPONENT runtime)
elseif(EMSCRIPTEN)
  # One program serves every page. It starts threads only where the page is isolated.
  set(web_link_options -O1 -g0 -pthread -Wno-pthreads-mem-growth -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH
    -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sDEFAULT_PTHREAD_STACK_SIZE=8MB)
  set(web_link_options ${web_link_options} PARENT_SCOPE)
  target_link_options(lintel_command PRIVATE ${web_link_options} -sMODULARIZE -sEXPORT_NAME=makeLintel
    -sINVOKE_RUN=0 -sINITIAL_MEMORY=32MB -lidbfs.js -lnodefs.js -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV
    "-sPTHREAD_POOL_SIZE=globalThis.SharedArrayBuffer?3*Math.min(navigator.hardwareConcurrency-1,3):0")

  set(wasm $<TARGET_FILE_DIR:lintel_command>/lintel.wasm)
  set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
    reference-types sign-ext simd threads)
  list(TRANSFORM features PREPEND --enable-)
  find_program(LINTEL_WASM_OPT wasm-opt PATHS ${LINTEL_SOURCES}/../binaryen/bin
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  add_custom_command(TARGET lintel_command POST_BUILD COMMAND ${LINTEL_WASM_OPT} -O2 ${features} ${wasm} -o ${wasm})
  install(FILES $<TARGET_FILE:lintel_command> ${wasm} DESTINATION . COMPONENT runtime)
  install(DIRECTORY ports/web/ DESTINATION . COMPONENT runtime)
endif()
