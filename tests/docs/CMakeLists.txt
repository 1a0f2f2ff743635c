# The manual's code and references. Like the command line's tests, these need Node and its packages.
find_program(BORESIGHT_NODE node)
if(NOT (BORESIGHT_NODE AND EXISTS ${PROJECT_SOURCE_DIR}/node_modules) AND NOT "$ENV{CI}" STREQUAL "true")
  return()
endif()

# The stand-ins for a reader's own models.
add_custom_target(docs_models ALL)
add_dependencies(docs_models mannequin_files)

foreach(subject blocks references release)
  add_test(NAME docs_${subject} COMMAND ${BORESIGHT_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${subject}.test.mjs)
  set_tests_properties(docs_${subject} PROPERTIES
    ENVIRONMENT "BORESIGHT=$<TARGET_FILE:boresight_cli>;CC=${CMAKE_C_COMPILER};CMAKE=${CMAKE_COMMAND}")
endforeach()

add_library(boresight_test_release_game OBJECT release_game.c)
boresight_target_options(boresight_test_release_game TEST)
target_link_libraries(boresight_test_release_game PRIVATE boresight)
set_property(TEST docs_release APPEND PROPERTY ENVIRONMENT
  GAME_OBJECT=$<TARGET_OBJECTS:boresight_test_release_game> CORE_ARCHIVE=$<TARGET_FILE:boresight_internal>)

# Their TypeScript needs the package. One build's run is enough.
set_tests_properties(docs_blocks docs_release PROPERTIES LABELS web COST 20)
