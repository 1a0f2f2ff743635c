# Fails unless the files under ROOT hold what PROGRAM prints. With REFRESH, rewrites them instead.

# compare(PATH [ARGUMENT])
function(compare path)
  execute_process(COMMAND ${PROGRAM} ${ARGN} OUTPUT_VARIABLE current COMMAND_ERROR_IS_FATAL ANY)
  if(REFRESH)
    file(WRITE ${ROOT}/${path} "${current}")
  endif()
  file(READ ${ROOT}/${path} saved)
  if(NOT saved STREQUAL current)
    message(SEND_ERROR "${path} is out of date. Run \"make docs\".")
  endif()
endfunction()

compare(docs/settings.md)
foreach(kind rig weapon pattern take)
  compare(schemas/${kind}.schema.json ${kind})
endforeach()
