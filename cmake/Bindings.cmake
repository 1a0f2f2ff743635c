# boresight_bindings(NAME TARGET FOLDER [HEADER...]) adds the build target NAME, which writes the generated bindings
# to FOLDER. TARGET is clang's name for a platform, and a HEADER declares more that the binding needs.
function(boresight_bindings name clang_target folder)
  find_program(BORESIGHT_NPM npm REQUIRED)
  file(GLOB inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/boresight/*.h ${PROJECT_SOURCE_DIR}/schemas/*.json
       ${PROJECT_SOURCE_DIR}/tools/bindings/*.ts ${PROJECT_SOURCE_DIR}/tools/bindings/godot/*.ts)
  set(outputs ${folder}/api.json ${folder}/runtime.ffi.c ${folder}/authoring.ffi.c ${folder}/godot_records.c
              ${folder}/godot_records.h)
  add_custom_command(OUTPUT ${outputs} DEPENDS ${inputs} ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
    COMMAND ${BORESIGHT_NPM} run --silent bindings -- --target ${clang_target} --output ${folder} ${ARGN})
  add_custom_target(${name} DEPENDS ${outputs})
endfunction()
