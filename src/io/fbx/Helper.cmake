# boresight-fbx, the program that reads FBX and OBJ and alone links assimp, and the part of the library that starts it.
include(CheckSymbolExists)
include(CMakePushCheckState)
include(GNUInstallDirs)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp>=5.1)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)

# All of it but main(), which a fuzzer links too.
file(GLOB helper_sources CONFIGURE_DEPENDS fbx/helper/*.c)
list(FILTER helper_sources EXCLUDE REGEX "/main\\.c$")
add_library(boresight_fbx_readers OBJECT ${helper_sources})
boresight_target_options(boresight_fbx_readers)
target_compile_definitions(boresight_fbx_readers PUBLIC _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_include_directories(boresight_fbx_readers PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(boresight_fbx_readers
  PUBLIC boresight_internal ${io_packages} PkgConfig::assimp PkgConfig::zlib ${CMAKE_DL_LIBS})

# It takes the library's objects, since linking the library would make it wait for itself.
add_executable(boresight_fbx fbx/helper/main.c $<TARGET_OBJECTS:boresight_io>)
add_dependencies(boresight_fbx boresight_io)
boresight_target_options(boresight_fbx)
set_target_properties(boresight_fbx PROPERTIES OUTPUT_NAME boresight-fbx)
target_link_libraries(boresight_fbx PRIVATE boresight_fbx_readers)

# Building a program that links the library builds the helper too.
add_library(boresight_with_fbx INTERFACE)
add_dependencies(boresight_with_fbx boresight_fbx)
target_link_libraries(boresight_io INTERFACE $<BUILD_INTERFACE:boresight_with_fbx>)
if(BUILD_SHARED_LIBS)
  add_dependencies(boresight_io_internal boresight_fbx)
endif()

target_sources(boresight_io PRIVATE fbx/find_helper.c fbx/protocol.c fbx/spawn.c)
target_link_libraries(boresight_io PRIVATE ${CMAKE_DL_LIBS})
set_property(SOURCE fbx/find_helper.c fbx/spawn.c PROPERTY COMPILE_DEFINITIONS _GNU_SOURCE _DARWIN_C_SOURCE)

cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_DEFINITIONS -D_GNU_SOURCE)
check_symbol_exists(posix_spawn_file_actions_addclosefrom_np spawn.h BORESIGHT_HAS_ADDCLOSEFROM)
cmake_pop_check_state()
if(BORESIGHT_HAS_ADDCLOSEFROM)
  set_property(SOURCE fbx/spawn.c APPEND PROPERTY COMPILE_DEFINITIONS BORE_HAS_ADDCLOSEFROM)
endif()

# An install finds the helper by relative paths, and holds none of the build's. A host project's programs may be
# anywhere in its build, so they get the whole path.
file(RELATIVE_PATH bin_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
file(RELATIVE_PATH bin_from_headers ${CMAKE_INSTALL_FULL_INCLUDEDIR}/boresight ${CMAKE_INSTALL_FULL_BINDIR})
set(helper_in_build "")
if(NOT PROJECT_IS_TOP_LEVEL)
  set(helper_in_build $<TARGET_FILE_DIR:boresight_fbx>/boresight-fbx)
endif()
set_property(SOURCE fbx/find_helper.c APPEND PROPERTY COMPILE_DEFINITIONS
  "BORE_BIN_FROM_LIB=\"${bin_from_lib}\"" "BORE_BIN_FROM_HEADERS=\"${bin_from_headers}\""
  "BORE_HELPER_IN_BUILD=\"${helper_in_build}\"")
