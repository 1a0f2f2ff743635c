foreach(subject rigs sights lock clearance layers)
  boresight_test(real_${subject} SOURCES stage.c LIBRARIES boresight_mannequin boresight_io)
endforeach()
