# Tests that run the real command, under Node's test runner. Without Node and its packages they are left out, except
# where CI is set: there they are registered anyway, so that they fail.
find_program(BORESIGHT_NODE node)
if(NOT (BORESIGHT_NODE AND EXISTS ${PROJECT_SOURCE_DIR}/node_modules) AND NOT "$ENV{CI}" STREQUAL "true")
  message(STATUS "The command line's tests are off: they need node, and \"npm ci\" in ${PROJECT_SOURCE_DIR}")
  return()
endif()

if(BORESIGHT_FBX)
  set(fbx_subjects fbx fbx_curves fbx_errors fbx_nodes fbx_refusals)
endif()
foreach(subject ${fbx_subjects} models real_files usage check errors limits reports rig_files takes pictures demo accuracy attach holding handling shooter weapon fire pattern
        schemas saved_files outputs fit upgrade)
  add_test(NAME cli_${subject} COMMAND ${BORESIGHT_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${subject}.test.mjs)
  set_tests_properties(cli_${subject} PROPERTIES COST 5
    ENVIRONMENT "BORESIGHT=$<TARGET_FILE:boresight_cli>;BORE_TEST_RIGS=${BORESIGHT_RIGS}")
endforeach()
# The longest start first, so that none is left running alone at the end.
set_tests_properties(cli_holding PROPERTIES COST 100)

# The package's and the workbench's tests compare their files and shots with the command's. They run what
# "make workbench" built, so they are left out until it has.
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/build/workbench.html)
  message(STATUS "The web tests are off: run \"make workbench\"")
  return()
endif()

function(boresight_web_test name path cost)
  add_test(NAME ${name} COMMAND ${BORESIGHT_NODE} ${path} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS web COST ${cost}
    ENVIRONMENT "BORESIGHT=$<TARGET_FILE:boresight_cli>;BORE_TEST_RIGS=${BORESIGHT_RIGS}")
endfunction()

file(GLOB web_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/test/*.test.mjs)
foreach(path IN LISTS web_tests)
  cmake_path(GET path STEM subject)
  boresight_web_test(web_${subject} ${path} 10)
endforeach()

# Starting a browser and warming it up takes seconds, so the workbench's files run in a few groups that each share one.
# A group takes those of the remaining files whose names match.
file(GLOB workbench_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/workbench/test/*.test.mjs)
function(boresight_workbench_group name pattern)
  set(imports ${workbench_tests})
  list(FILTER imports INCLUDE REGEX "/(${pattern})[^/]*$")
  list(REMOVE_ITEM workbench_tests ${imports})
  set(workbench_tests ${workbench_tests} PARENT_SCOPE)
  list(TRANSFORM imports REPLACE "^.+$" "import \"file://\\0\"\n")
  list(JOIN imports "" imports)
  file(CONFIGURE OUTPUT workbench_${name}.mjs CONTENT "@imports@" @ONLY)
  boresight_web_test(workbench_${name} ${CMAKE_CURRENT_BINARY_DIR}/workbench_${name}.mjs 200)
endfunction()
boresight_workbench_group(range "range")
boresight_workbench_group(rig "rig_")
boresight_workbench_group(settings "inspector|notices|numbers|pattern|opening")
boresight_workbench_group(projects ".")
