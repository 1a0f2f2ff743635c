# boresight_bindings(NAME TARGET FOLDER [HEADER...] [WITHOUT LIST]) adds the build target NAME, which writes the
# generated bindings to FOLDER. TARGET is clang's name for a platform, a HEADER declares more that the binding needs,
# and the file LIST names functions that it doesn't.
function(boresight_bindings name clang_target folder)
  cmake_parse_arguments(PARSE_ARGV 3 ARG "" WITHOUT "")
  set(headers ${ARG_UNPARSED_ARGUMENTS})
  list(TRANSFORM ARG_WITHOUT PREPEND --without= OUTPUT_VARIABLE options)
  find_program(BORESIGHT_NPM npm REQUIRED)
  file(GLOB inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/boresight/*.h ${PROJECT_SOURCE_DIR}/schemas/*.json
       ${PROJECT_SOURCE_DIR}/tools/bindings/*.ts ${PROJECT_SOURCE_DIR}/tools/bindings/godot/*.ts)
  set(outputs ${folder}/api.json ${folder}/runtime.ffi.c ${folder}/authoring.ffi.c ${folder}/godot_records.c
              ${folder}/godot_records.h)
  add_custom_command(OUTPUT ${outputs} DEPENDS ${inputs} ${headers} ${ARG_WITHOUT}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
    COMMAND ${BORESIGHT_NPM} run --silent bindings -- --target ${clang_target} --output ${folder} ${options} ${headers})
  add_custom_target(${name} DEPENDS ${outputs})
endfunction()
