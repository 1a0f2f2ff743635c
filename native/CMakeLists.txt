# The shared library that is shipped for one platform: the core, and the generated entry points. scripts/build-native
# configures this once for each, and gathers the files.
set(BORESIGHT_BINDINGS "" CACHE PATH "The output of \"npm run bindings\"")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Leaves out symbols, and code that nothing reaches.
function(boresight_strip target)
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-dead_strip,-headerpad_max_install_names)
    boresight_llvm_tool(BORESIGHT_STRIP llvm-strip) # It signs again what was signed.
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${BORESIGHT_STRIP} -x $<TARGET_FILE:${target}> VERBATIM)
  else()
    target_link_options(${target} PRIVATE -s LINKER:--gc-sections)
  endif()
endfunction()

# The entry points call every public function, so they bring the whole API out of the archive.
add_library(boresight_native SHARED ${BORESIGHT_BINDINGS}/runtime.ffi.c ${BORESIGHT_BINDINGS}/authoring.ffi.c)
boresight_target_options(boresight_native)
boresight_strip(boresight_native)
target_link_libraries(boresight_native PRIVATE boresight)
set_target_properties(boresight_native PROPERTIES OUTPUT_NAME boresight)
if(WIN32)
  # With dllexport in the core's objects, every DLL that they went into would export them.
  target_sources(boresight_native PRIVATE ${BORESIGHT_BINDINGS}/boresight.def)
  set_target_properties(boresight_native PROPERTIES PREFIX "")
elseif(APPLE)
  set_target_properties(boresight_native PROPERTIES INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON)
else()
  target_link_options(boresight_native PRIVATE LINKER:-z,defs)
endif()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/boresight-config-version.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
