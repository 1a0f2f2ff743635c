# boresight.wasm: the functions of the core that exports.txt lists, as they are, with no imports.
add_executable(boresight_wasm warnings.c)
boresight_target_options(boresight_wasm)
set_target_properties(boresight_wasm PROPERTIES OUTPUT_NAME boresight LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.txt)
target_link_libraries(boresight_wasm PRIVATE boresight)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.txt)
file(STRINGS exports.txt exports)
list(TRANSFORM exports PREPEND "LINKER:--export=")
# With any other level at the link, clang runs whichever wasm-opt it finds on the path.
target_link_options(boresight_wasm PRIVATE -O0 -mexec-model=reactor LINKER:--strip-all ${exports})
