# Fails unless PAGE holds what PROGRAM prints. With REFRESH, rewrites it instead.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE current COMMAND_ERROR_IS_FATAL ANY)
if(REFRESH)
  file(WRITE ${PAGE} "${current}")
endif()
file(READ ${PAGE} saved)
if(NOT saved STREQUAL current)
  message(FATAL_ERROR "${PAGE} is out of date. Run \"make docs\".")
endif()
