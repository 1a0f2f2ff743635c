# Each example exits with 0 when it did what it shows. All but the last use the core alone.
function(boresight_example name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" ARGUMENTS)
  add_executable(example_${name} ${ARG_UNPARSED_ARGUMENTS})
  boresight_target_options(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(example_${name} PRIVATE boresight::boresight)
  add_test(NAME example_${name} COMMAND example_${name} ${ARG_ARGUMENTS})
endfunction()

foreach(name aim_skeleton fire_from_camera fire_from_muzzle first_person)
  boresight_example(${name} ${name}.c)
endforeach()
boresight_example(multiplayer multiplayer/client.c multiplayer/link.c multiplayer/main.c multiplayer/server.c)

if(BORESIGHT_TOOLS)
  set(models ${PROJECT_BINARY_DIR}/mannequin)
  boresight_example(third_person third_person.c
                    ARGUMENTS ${models}/mannequin.glb ${models}/shotgun.glb ${models}/sniper.glb)
  target_link_libraries(example_third_person PRIVATE boresight_io)
  add_dependencies(example_third_person mannequin_files)
endif()
