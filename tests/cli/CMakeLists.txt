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

file(GLOB web_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/test/*.test.mjs)
file(GLOB workbench_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/workbench/test/*.test.mjs)

# Starting a browser, or compiling the package's WebAssembly, takes seconds, so the files run in groups that each share
# one process. boresight_web_group(PART NAME COST PATTERN) takes those of PART's remaining files whose names start so.
function(boresight_web_group part name cost pattern)
  set(imports ${${part}_tests})
  list(FILTER imports INCLUDE REGEX "/(${pattern})[^/]*$")
  list(REMOVE_ITEM ${part}_tests ${imports})
  set(${part}_tests ${${part}_tests} PARENT_SCOPE)
  list(TRANSFORM imports REPLACE "^.+$" "import \"file://\\0\"\n")
  list(JOIN imports "" imports)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${part}_${name}.mjs)
  file(CONFIGURE OUTPUT ${script} CONTENT "@imports@" @ONLY)
  add_test(NAME ${part}_${name} COMMAND ${BORESIGHT_NODE} ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${part}_${name} PROPERTIES LABELS "web;${part}" COST ${cost}
    ENVIRONMENT "BORESIGHT=$<TARGET_FILE:boresight_cli>;BORE_TEST_RIGS=${BORESIGHT_RIGS}")
endfunction()

# These watch their process's module or heap, so each needs its own.
foreach(subject allocation errors memory runtime)
  boresight_web_group(web ${subject} 10 "${subject}\\.")
endforeach()
boresight_web_group(web adapter 50 "binding|corrections|three|vrm")
boresight_web_group(web package 50 ".")

boresight_web_group(workbench rig 300 "rig_")
boresight_web_group(workbench range 200 "range")
boresight_web_group(workbench settings 200 "inspector|notices|numbers|opening|pattern")
boresight_web_group(workbench projects 200 ".")
