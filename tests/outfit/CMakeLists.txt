boresight_test(outfit SOURCES models.c LIBRARIES boresight_mannequin boresight_io)
boresight_test(stance SOURCES models.c LIBRARIES boresight_mannequin boresight_io)
boresight_test(feet SOURCES models.c LIBRARIES boresight_mannequin boresight_io)
