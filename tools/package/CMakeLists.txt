# What a desktop needs besides the programs, and the Debian package of it all.
install(FILES lintel.desktop lintel-edit.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES lintel.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES lintel.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
  ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/tools/example TYPE DOC)

# The full licence of each library in NOTICES.md. Only Debian keeps them in this place. An export
# takes them, so the build folder has them too.
set(docs ${PROJECT_BINARY_DIR}/share/doc/lintel)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${docs}/LICENSE COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/NOTICES.md ${docs}/NOTICES.md COPYONLY)
foreach(package fonts-dejavu-core libassimp-dev libcli11-dev libdraco-dev libexif-dev
    libfast-float-dev libfmt-dev libhwy-dev libimgui-dev libjpeg62-turbo-dev libsdl2-dev
    libfreetype-dev liblua5.4-dev libzip-dev
    libsndfile1-dev libstb-dev libtomlplusplus-dev libwebp-dev libxxhash-dev nlohmann-json3-dev
    zlib1g-dev)
  set(licence /usr/share/doc/${package}/copyright)
  if(EXISTS ${licence})
    install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package}.txt)
    configure_file(${licence} ${docs}/notices/${package}.txt COPYONLY)
  else()
    message(STATUS "The installation will lack the licence text of ${package}")
  endif()
endforeach()

# The runtimes that tools/ports.sh has built.
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/lintel DESTINATION lib OPTIONAL)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Lintel maintainers")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "An engine and editor for sector maps whose walls are joined by portals, drawn\nwholly on the CPU. It has a gallery and a short game, and plays Doom's maps.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "freedoom, libfluidsynth3, timgm6mb-soundfont")
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
