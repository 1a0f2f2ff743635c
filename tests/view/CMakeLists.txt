foreach(name camera_boom camera_kick camera_lean camera_look camera_moves camera_properties camera_recovery viewmodel zoom)
  boresight_test(${name})
endforeach()
