boresight_test(blend)
boresight_test(clip)
boresight_test(states)
boresight_test(keep_tilt)
