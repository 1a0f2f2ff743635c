# scripts/check-install and scripts/check-native build these projects.
# This target only tells clang-tidy how to read their sources.
add_library(boresight_test_consumer OBJECT EXCLUDE_FROM_ALL consumer/uses_core.c consumer/uses_io.c prebuilt/calls.c)
boresight_target_options(boresight_test_consumer TEST)
target_link_libraries(boresight_test_consumer PRIVATE boresight)
