add_library(boresight_test_body STATIC marksman.c)
boresight_target_options(boresight_test_body TEST)
target_link_libraries(boresight_test_body PUBLIC boresight_mannequin boresight_io boresight_test_support)

foreach(name hips body_ranges shoulder sight_change solid_gun walls body_lean body_recoil body_continuity gun_kinds
             pouch)
  boresight_test(${name} LIBRARIES boresight_test_body)
endforeach()
