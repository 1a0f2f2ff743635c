# The package's modules: the functions of the core that the given files list, as they are, with no imports.
find_program(BORESIGHT_WASM_OPT wasm-opt REQUIRED)

function(boresight_module name)
  set(target ${name}_module)
  add_executable(${target} warnings.c)
  boresight_target_options(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${target} PRIVATE boresight)

  foreach(file IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    file(STRINGS ${file} exports)
    list(TRANSFORM exports PREPEND "LINKER:--export=")
    target_link_options(${target} PRIVATE ${exports})
  endforeach()
  # With any other level at the link, clang runs whichever wasm-opt it finds on the path.
  target_link_options(${target} PRIVATE -O0 -mexec-model=reactor LINKER:--lto-O2
                      LINKER:--max-memory=2147483648) # JavaScript would see a higher address as negative.

  # The lowest kilobyte is the far end of the stack, so small offsets may be folded into loads and stores.
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${BORESIGHT_WASM_OPT} --low-memory-unused --zero-filled-memory -Oz -Oz --strip-debug --strip-producers
            $<TARGET_FILE:${target}> -o $<TARGET_FILE:${target}>)
  add_dependencies(boresight_wasm ${target})
endfunction()

add_custom_target(boresight_wasm ALL)
boresight_module(boresight exports.txt setup-exports.txt)
boresight_module(runtime exports.txt)
