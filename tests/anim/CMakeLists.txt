boresight_test(clip)
