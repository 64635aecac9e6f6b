# lintel_embed(TARGET FUNCTION FOLDER FILE...) compiles files into a target, as the definition of a
# function of core/embedded.hpp. Each is named by its path from FOLDER.
function(lintel_embed target function folder)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(stamp "")
  foreach(path IN LISTS ARGN)
    file(MD5 ${path} hash)
    string(APPEND stamp "${path} ${hash};")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})

  if(NOT EXISTS ${output} OR NOT stamp STREQUAL "${LINTEL_STAMP_${function}}")
    set(entries "")
    foreach(path IN LISTS ARGN)
      file(RELATIVE_PATH name ${folder} ${path})
      file(SIZE ${path} size)
      file(READ ${path} bytes HEX)
      string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
      string(APPEND entries "{\"${name}\", {\"${bytes}\", ${size}}},\n")
    endforeach()
    file(WRITE ${output} "#include \"core/embedded.hpp\"\n"
      "std::span<const lintel::EmbeddedFile> lintel::${function}() {\n"
      "static constexpr EmbeddedFile files[] = {\n${entries}};\nreturn files;\n}\n")
    set(LINTEL_STAMP_${function} "${stamp}" CACHE INTERNAL "")
  endif()

  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES
    COMPILE_OPTIONS -Wno-overlength-strings
    SKIP_PRECOMPILE_HEADERS ON
    SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
