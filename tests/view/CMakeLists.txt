foreach(name camera_kick camera_lean camera_look camera_properties viewmodel zoom)
  boresight_test(${name})
endforeach()
