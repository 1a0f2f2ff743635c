# boresight.wasm: the functions of the core that exports.txt lists, as they are, with no imports.
add_executable(boresight_wasm warnings.c)
boresight_target_options(boresight_wasm)
set_target_properties(boresight_wasm PROPERTIES OUTPUT_NAME boresight LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.txt)
target_link_libraries(boresight_wasm PRIVATE boresight)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.txt)
file(STRINGS exports.txt exports)
list(TRANSFORM exports PREPEND "LINKER:--export=")
# With any other level at the link, clang runs whichever wasm-opt it finds on the path.
target_link_options(boresight_wasm PRIVATE -O0 -mexec-model=reactor LINKER:--lto-O2 ${exports}
                    LINKER:--max-memory=2147483648) # JavaScript would see a higher address as negative.

# The lowest kilobyte is the far end of the stack, so small offsets may be folded into loads and stores.
find_program(BORESIGHT_WASM_OPT wasm-opt REQUIRED)
add_custom_command(TARGET boresight_wasm POST_BUILD VERBATIM
  COMMAND ${BORESIGHT_WASM_OPT} --low-memory-unused --zero-filled-memory -Oz -Oz --strip-debug --strip-producers
          $<TARGET_FILE:boresight_wasm> -o $<TARGET_FILE:boresight_wasm>)
