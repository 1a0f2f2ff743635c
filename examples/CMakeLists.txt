# Each example is one file that uses the core alone, and exits with 0 when it did what it shows.
foreach(example aim_skeleton fire_from_camera fire_from_muzzle first_person)
  add_executable(${example} ${example}.c)
  boresight_target_options(${example})
  set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${example} PRIVATE boresight::boresight)
  add_test(NAME example_${example} COMMAND ${example})
endforeach()
