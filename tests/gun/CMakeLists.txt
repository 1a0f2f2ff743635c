foreach(name firing gun_properties handling)
  boresight_test(${name} SOURCES range.c)
endforeach()
