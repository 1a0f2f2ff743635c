# Tests that run the real command, under Node's test runner. Without Node and its packages they are left out, except
# where CI is set: there they are registered anyway, so that they fail.
find_program(BORESIGHT_NODE node)
if(NOT (BORESIGHT_NODE AND EXISTS ${PROJECT_SOURCE_DIR}/node_modules) AND NOT "$ENV{CI}" STREQUAL "true")
  message(STATUS "The command line's tests are off: they need node, and \"npm ci\" in ${PROJECT_SOURCE_DIR}")
  return()
endif()

foreach(subject usage check errors reports rig_files takes pictures demo accuracy attach holding handling shooter weapon fire pattern)
  add_test(NAME cli_${subject} COMMAND ${BORESIGHT_NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/${subject}.test.mjs)
  set_tests_properties(cli_${subject} PROPERTIES
    ENVIRONMENT "BORESIGHT=$<TARGET_FILE:boresight_cli>;BORE_TEST_RIGS=${BORESIGHT_RIGS}")
endforeach()
