find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

set(BORESIGHT_RIGS "${PROJECT_SOURCE_DIR}/../shared/rigs" CACHE PATH
    "A folder of other people's models. Tests that need it report a skip where it is absent.")

# boresight_test(NAME [SOURCES ...] [LIBRARIES ...]) builds test_NAME.c as a cmocka program. Exit code 77 is a skip.
function(boresight_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(test_${name} test_${name}.c ${ARG_SOURCES})
  boresight_target_options(test_${name} TEST)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test_${name} PRIVATE BORE_TEST_RIGS="${BORESIGHT_RIGS}")
  target_link_libraries(test_${name} PRIVATE ${ARG_LIBRARIES} boresight_test_support boresight_internal PkgConfig::cmocka)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

foreach(folder support math settings rig aim gun spray view anim weapon setup shooter determinism install net)
  add_subdirectory(${folder})
endforeach()
if(BORESIGHT_TOOLS)
  foreach(folder io fixtures mannequin rigs cli docs fuzz)
    add_subdirectory(${folder})
  endforeach()
endif()
