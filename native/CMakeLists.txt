# The shared libraries that are shipped for one platform. scripts/build-native configures this once for each, with the
# generated sources in BORESIGHT_BINDINGS, and gathers the files.

# boresight_ship(TARGET) builds a library into the top folder, without symbols or code that nothing reaches.
function(boresight_ship target)
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL OFF LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(APPLE) # A host finds it by its own run path, or has room to give it another name.
    set_target_properties(${target} PROPERTIES INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON)
    target_link_options(${target} PRIVATE LINKER:-dead_strip,-headerpad_max_install_names)
  else()
    target_link_options(${target} PRIVATE -s LINKER:--gc-sections $<$<PLATFORM_ID:Linux>:LINKER:-z,defs>)
  endif()
endfunction()

# The entry points call every public function, so they bring the whole API out of the core's archive.
add_library(boresight_native SHARED ${BORESIGHT_BINDINGS}/runtime.ffi.c ${BORESIGHT_BINDINGS}/authoring.ffi.c)
boresight_target_options(boresight_native)
target_link_libraries(boresight_native PRIVATE boresight)
set_target_properties(boresight_native PROPERTIES OUTPUT_NAME boresight)
if(WIN32)
  # With dllexport in the core's objects, the Godot extension would export them too.
  target_sources(boresight_native PRIVATE ${BORESIGHT_BINDINGS}/boresight.def)
  set_target_properties(boresight_native PROPERTIES PREFIX "")
endif()

boresight_ship(boresight_native)
boresight_ship(boresight_godot)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/boresight-config-version.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
