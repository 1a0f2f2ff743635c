# The program that prints docs/settings.md and schemas/, the "docs" target that saves them, and a test that they are
# current.
add_executable(boresight_reference main.c)
boresight_target_options(boresight_reference)
set_target_properties(boresight_reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(boresight_reference PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(boresight_reference PRIVATE boresight_internal)

set(run_script ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:boresight_reference> -DROOT=${PROJECT_SOURCE_DIR})
set(script ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake)
add_custom_target(docs COMMAND ${run_script} -DREFRESH=ON -P ${script} DEPENDS boresight_reference VERBATIM)
add_test(NAME reference_files COMMAND ${run_script} -P ${script})
