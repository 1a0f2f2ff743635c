add_library(boresight_test_aim STATIC aimed.c variety.c)
boresight_target_options(boresight_test_aim TEST)
target_link_libraries(boresight_test_aim PUBLIC boresight_test_support)

foreach(name chain clearance combinations compact continuity debug_shapes definitions exactness gaze limb lock motion
             reach scaled_weapon shot sights stages support)
  boresight_test(${name} LIBRARIES boresight_test_aim)
endforeach()

boresight_test(refusals LIBRARIES boresight_test_aim)
boresight_test(batch SOURCES portable_16.c LIBRARIES boresight_test_aim)
# Each operation becomes four here, so optimising it would take far longer than running it.
set_source_files_properties(portable_16.c PROPERTIES COMPILE_OPTIONS "-O0;-Wno-psabi"
                            COMPILE_DEFINITIONS BORE_NO_FORCED_INLINING)
