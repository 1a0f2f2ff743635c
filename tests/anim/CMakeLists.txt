boresight_test(clip)
boresight_test(states)
