target_sources(boresight PRIVATE
  aim.c arms.c body.c carry.c chain.c clearance.c dispatch.c distance.c holding_settings.c limb.c limb_update.c lock.c motion_settings.c
  outcome.c override.c pivot.c plan.c reach.c rig_file.c shapes.c sights.c sketch.c straighten.c tracking.c width_1.c width_4.c width_8.c width_16.c)

# Only these two files may use the wider instructions; dispatch.c calls them where the processor has them. MinGW's gcc
# doesn't align its stack for them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" AND NOT MSVC AND NOT (MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU))
  set_source_files_properties(width_8.c TARGET_DIRECTORY boresight PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(width_16.c TARGET_DIRECTORY boresight PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512dq")
endif()
