boresight_test(functions)
boresight_test(rotations)
