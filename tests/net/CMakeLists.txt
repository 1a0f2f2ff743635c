boresight_test(referee)
boresight_test(saved_state SOURCES ../shooter/soldier.c)
boresight_test(proxy SOURCES broadcast.c ../shooter/soldier.c ${PROJECT_SOURCE_DIR}/examples/multiplayer/link.c)
target_include_directories(test_proxy PRIVATE ${PROJECT_SOURCE_DIR}/examples)
