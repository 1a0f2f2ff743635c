boresight_test(functions)
boresight_test(rotations)
boresight_test(easing)
