include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
set(doc ${data}/doc/benchlens)
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                                                WORLD_EXECUTE)

# Debian wants a changelog, and a date that two builds of one commit agree on.
execute_process(COMMAND git log -1 --format=%cD WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE date
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT date)
  string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
endif()
set(BENCHLENS_MAINTAINER "Benchlens maintainers <maintainers@benchlens.invalid>" CACHE STRING "Who answers for the package")
configure_file(debian/changelog.in changelog @ONLY)
execute_process(COMMAND git log -1 --format=%cs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE day
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT day)
  string(TIMESTAMP day "%Y-%m-%d" UTC)
endif()
configure_file(desktop/org.benchlens.Benchlens.metainfo.xml . @ONLY)

add_custom_command(OUTPUT benchlens.1.gz changelog.gz
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manpage.sh $<TARGET_FILE:benchlens> > benchlens.1
                   COMMAND gzip -9nkf benchlens.1 changelog
                   DEPENDS benchlens manpage.sh ${CMAKE_CURRENT_BINARY_DIR}/changelog)
if(UNIX)
  add_custom_target(package_files ALL DEPENDS benchlens.1.gz changelog.gz)
endif()

install(TARGETS benchlens)
if(BENCHLENS_PROBE)
  install(TARGETS benchlens-launch benchlens-suite DESTINATION libexec/benchlens)
endif()
install(FILES desktop/org.benchlens.Benchlens.desktop DESTINATION ${data}/applications)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/org.benchlens.Benchlens.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES desktop/mime.xml DESTINATION ${data}/mime/packages RENAME benchlens.xml)
install(FILES ../resources/icons/benchlens.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES shell/benchlens.bash DESTINATION ${data}/bash-completion/completions RENAME benchlens)
install(FILES shell/benchlens.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _benchlens)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/benchlens.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ../README.md ../LICENSE debian/copyright ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz DESTINATION ${doc})
install(DIRECTORY ../docs DESTINATION ${doc})
install(DIRECTORY ../resources/examples DESTINATION ${doc}/resources)
install(DIRECTORY ci DESTINATION ${doc}/packaging USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME benchlens)
set(CPACK_PACKAGE_CONTACT ${BENCHLENS_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "browser for benchmark and autotune results")
set(CPACK_PACKAGE_DESCRIPTION
    "Benchlens compares TensorFlow and Google Benchmark results, finds the commit
that changed them, and shows XLA autotune files and tensors. It has a window,
and commands that need no display.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time: Qt's platforms, its SQL drivers and SVG reader, and the charts' font.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS qt6-qpa-plugins qt6-wayland libqt6sql6-sqlite libqt6sql6-psql
       "qt6-svg-plugins | libqt6svg6 (<< 6.8)" fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
include(CPack)
