# The Godot extension, in a stand-in engine and then in a real one.
if(NOT TARGET boresight_godot)
  return()
endif()

add_library(boresight_stand_in_godot STATIC
  scene.c stand_in/classes.c stand_in/engine.c stand_in/objects.c stand_in/script.c stand_in/values.c)
boresight_test_options(boresight_stand_in_godot)
target_link_libraries(boresight_stand_in_godot PUBLIC boresight_godot_code)
# It reads the engine's opaque values as its own structs.
target_compile_options(boresight_stand_in_godot PRIVATE -fno-strict-aliasing)

foreach(subject arguments nodes settings solvers values)
  boresight_test(godot_${subject} SOURCES ../outfit/models.c
                 LIBRARIES boresight_stand_in_godot boresight_mannequin boresight_io)
endforeach()

# Godot can't load a library that was built with a sanitizer.
if(TARGET boresight_cli AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize|-fprofile")
  add_custom_target(godot_test_files ALL)
  add_dependencies(godot_test_files boresight_godot export_mannequin boresight_cli)
  add_test(NAME godot COMMAND ${PROJECT_SOURCE_DIR}/scripts/test-godot ${PROJECT_BINARY_DIR})
  set_tests_properties(godot PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600 ENVIRONMENT BORE_TEST_RIGS=${BORESIGHT_RIGS})
endif()
