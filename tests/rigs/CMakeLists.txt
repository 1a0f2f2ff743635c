foreach(subject rigs sights lock clearance layers)
  boresight_test(real_${subject} SOURCES stage.c LIBRARIES boresight_mannequin boresight_io)
endforeach()
boresight_test(shooter_rigs SOURCES stage.c LIBRARIES boresight_mannequin boresight_io)
