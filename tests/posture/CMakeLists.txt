add_library(boresight_test_posture STATIC anatomy.c scene.c solid.c)
boresight_target_options(boresight_test_posture TEST)
target_compile_definitions(boresight_test_posture PRIVATE BORE_TEST_RIGS="${BORESIGHT_RIGS}")
target_link_libraries(boresight_test_posture PUBLIC boresight_mannequin boresight_io boresight_test_support)

foreach(name posture posture_measure posture_grips posture_in_motion posture_walls)
  boresight_test(${name} LIBRARIES boresight_test_posture)
endforeach()
boresight_test(posture_steep SOURCES ../mannequin/loaded.c LIBRARIES boresight_test_posture)
