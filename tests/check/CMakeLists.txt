boresight_test(check)
boresight_test(gauge)
