# The manual's code and references. Like the command line's tests, these need Node and its packages.
find_program(BORESIGHT_NODE node)
if(NOT (BORESIGHT_NODE AND EXISTS ${PROJECT_SOURCE_DIR}/node_modules) AND NOT "$ENV{CI}" STREQUAL "true")
  return()
endif()

# The stand-ins for a reader's own models.
add_custom_target(docs_models ALL)
add_dependencies(docs_models mannequin_files)

foreach(subject blocks references)
  add_test(NAME docs_${subject} COMMAND ${BORESIGHT_NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/${subject}.test.mjs)
  set_tests_properties(docs_${subject} PROPERTIES
    ENVIRONMENT "BORESIGHT=$<TARGET_FILE:boresight_cli>;CC=${CMAKE_C_COMPILER};CMAKE=${CMAKE_COMMAND}")
endforeach()
set_tests_properties(docs_blocks PROPERTIES LABELS web) # Its TypeScript needs the package. One build's run is enough.
