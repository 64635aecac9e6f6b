# The programs that an export carries. `cmake --install --component runtime` gathers them.
if(WIN32)
  add_executable(play WIN32) # It has no console.
  target_link_libraries(play PRIVATE lintel_subcommands)
  install(TARGETS play DESTINATION . COMPONENT runtime)
elseif(EMSCRIPTEN)
  # Threads need a page that is isolated, so the same code is linked with them and without.
  add_executable(lintel-threads)
  target_link_libraries(lintel-threads PRIVATE lintel_subcommands)
  target_link_options(lintel-threads PRIVATE -pthread -Wno-pthreads-mem-growth
    "-sPTHREAD_POOL_SIZE=3*Math.min(navigator.hardwareConcurrency-1,3)")
  foreach(target lintel_command lintel-threads)
    # This Emscripten's Binaryen is too old to optimise at the link.
    target_link_options(${target} PRIVATE -O1 -g0 -Wl,--compress-relocations
      -sASSERTIONS=0 -sMODULARIZE -sEXPORT_NAME=makeLintel
      -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB
      -sDEFAULT_PTHREAD_STACK_SIZE=2MB -lidbfs.js -lnodefs.js -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV)
    install(FILES $<TARGET_FILE:${target}>
      $<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>.wasm
      DESTINATION . COMPONENT runtime)
  endforeach()
  install(DIRECTORY ports/web/ DESTINATION . COMPONENT runtime)
endif()
