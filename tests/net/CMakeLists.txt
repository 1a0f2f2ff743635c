boresight_test(referee)
boresight_test(saved_state SOURCES ../shooter/soldier.c)
boresight_test(proxy SOURCES broadcast.c ../shooter/soldier.c ${PROJECT_SOURCE_DIR}/examples/multiplayer/link.c)
target_include_directories(test_proxy PRIVATE ${PROJECT_SOURCE_DIR}/examples)
foreach(name proxy_actions proxy_clock proxy_events)
  boresight_test(${name} SOURCES spectator.c ${PROJECT_SOURCE_DIR}/examples/multiplayer/link.c)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/examples)
endforeach()

if(BORESIGHT_TOOLS)
  boresight_test(proxy_pose SOURCES source_and_proxy.c ../mannequin/loaded.c ${PROJECT_SOURCE_DIR}/examples/multiplayer/link.c
                 LIBRARIES boresight_mannequin boresight_io)
  target_include_directories(test_proxy_pose PRIVATE ${PROJECT_SOURCE_DIR}/examples)
endif()
