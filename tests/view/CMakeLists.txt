foreach(name camera_kick camera_look camera_properties viewmodel)
  boresight_test(${name})
endforeach()
