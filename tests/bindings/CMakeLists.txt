# The generator of bindings, which needs clang, Node and its packages.
find_program(BORESIGHT_NODE node)
find_program(BORESIGHT_CLANG clang)
if(NOT (BORESIGHT_NODE AND BORESIGHT_CLANG AND EXISTS ${PROJECT_SOURCE_DIR}/node_modules)
   AND NOT "$ENV{CI}" STREQUAL "true")
  return()
endif()

add_test(NAME bindings COMMAND ${BORESIGHT_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bindings.test.mjs
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(bindings PROPERTIES LABELS web # One build's run is enough.
  ENVIRONMENT "CC=${CMAKE_C_COMPILER};BORESIGHT_LIBRARY=$<TARGET_FILE:boresight_internal>")
