boresight_test(blend)
boresight_test(clip)
boresight_test(states)
