boresight_test(shooter SOURCES soldier.c)
