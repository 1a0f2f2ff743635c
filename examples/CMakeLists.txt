# Each example uses the core alone, and exits with 0 when it did what it shows.
function(boresight_example name)
  add_executable(example_${name} ${ARGN})
  boresight_target_options(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(example_${name} PRIVATE boresight::boresight)
  add_test(NAME example_${name} COMMAND example_${name})
endfunction()

foreach(name aim_skeleton fire_from_camera fire_from_muzzle first_person)
  boresight_example(${name} ${name}.c)
endforeach()
boresight_example(multiplayer multiplayer/client.c multiplayer/link.c multiplayer/main.c multiplayer/server.c)
