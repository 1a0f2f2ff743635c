# The package's modules: the core behind its generated entry points, with no imports.
include(${PROJECT_SOURCE_DIR}/cmake/Bindings.cmake)
find_program(BORESIGHT_WASM_OPT wasm-opt REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/bindings)
boresight_bindings(boresight_web_bindings ${CMAKE_C_COMPILER_TARGET} ${generated}
                   ${CMAKE_CURRENT_SOURCE_DIR}/memory.h ${CMAKE_CURRENT_SOURCE_DIR}/warnings.h
                   WITHOUT ${CMAKE_CURRENT_SOURCE_DIR}/unused.txt)

function(boresight_module name)
  set(target ${name}_module)
  add_executable(${target} memory.c warnings.c ${ARGN})
  add_dependencies(${target} boresight_web_bindings)
  boresight_target_options(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${target} PRIVATE boresight)

  # With any other level at the link, clang runs whichever wasm-opt it finds on the path.
  target_link_options(${target} PRIVATE -O0 -mexec-model=reactor LINKER:--lto-O2
                      LINKER:--max-memory=2147483648) # JavaScript would see a higher address as negative.

  # The lowest kilobyte is the far end of the stack, so small offsets may be folded into loads and stores.
  # A function that has swallowed its callees has many locals, which compress badly.
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${BORESIGHT_WASM_OPT} --low-memory-unused --zero-filled-memory -Oz
            --one-caller-inline-max-function-size 40 --strip-debug --strip-producers
            $<TARGET_FILE:${target}> -o $<TARGET_FILE:${target}>)
  add_dependencies(boresight_wasm ${target})
endfunction()

add_custom_target(boresight_wasm ALL)
boresight_module(boresight ${generated}/runtime.ffi.c ${generated}/authoring.ffi.c)
boresight_module(runtime ${generated}/runtime.ffi.c)
