# What "cmake --install" and CPack deliver. Every file in it finds the others by a relative path, so it may be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/boresight)
file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH include_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# boresight_install_library(TARGET DESCRIPTION PUBLIC_LINE PRIVATE_LIBRARIES) installs a library with its CMake targets
# and its pkg-config file.
function(boresight_install_library target description public_line libraries)
  install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${target} NAMESPACE boresight:: FILE ${target}-targets.cmake DESTINATION ${package_folder})
  if(BUILD_SHARED_LIBS)
    set(link_lines "Libs: -L\${libdir} -l${target}\nLibs.private: ${libraries}")
  else()
    set(link_lines "Libs: -L\${libdir} -l${target} ${libraries}")
  endif()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/library.pc.in ${target}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

boresight_install_library(boresight "${PROJECT_DESCRIPTION}" "" -lm)
install(DIRECTORY include/boresight TYPE INCLUDE PATTERN io.h EXCLUDE)
install(DIRECTORY schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/boresight)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

set(io_has_fbx OFF)
if(BORESIGHT_TOOLS)
  set(io_libraries "-ljansson -lmeshoptimizer")
  if(BORESIGHT_FBX)
    set(io_has_fbx ON)
    string(APPEND io_libraries " -lassimp -lz")
  endif()
  boresight_install_library(boresight_io "Files and models for Boresight" "Requires: boresight = ${PROJECT_VERSION}"
                            "${io_libraries}")
  set_target_properties(boresight_io PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  install(FILES include/boresight/io.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/boresight)
  install(TARGETS boresight_cli)
endif()

configure_package_config_file(cmake/boresight-config.cmake.in boresight-config.cmake INSTALL_DESTINATION ${package_folder}
                              NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(boresight-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/boresight-config.cmake ${PROJECT_BINARY_DIR}/boresight-config-version.cmake
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(BORESIGHT_SHLIBDEPS dpkg-shlibdeps)
  if(BORESIGHT_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/dist)
  set(CPACK_PACKAGE_CONTACT "The Boresight maintainers")
  set(CPACK_PACKAGE_DESCRIPTION "The boresight command, and the C libraries with their headers.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libjansson-dev, libmeshoptimizer-dev, libassimp-dev, zlib1g-dev")
  include(CPack)
endif()
