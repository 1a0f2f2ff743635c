boresight_test(shooter SOURCES soldier.c)
boresight_test(zero_step SOURCES soldier.c)
boresight_test(incomplete_definitions)
boresight_test(allocations SOURCES soldier.c)
