add_library(boresight_test_support STATIC figure.c judge.c random.c)
boresight_target_options(boresight_test_support TEST)
target_include_directories(boresight_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(boresight_test_support PUBLIC boresight_internal PkgConfig::cmocka)
