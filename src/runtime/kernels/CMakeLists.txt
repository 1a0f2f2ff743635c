# Only these two files may use the wider instructions; dispatch.c calls them where the processor has them. MinGW's gcc
# doesn't align its stack for them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" AND NOT MSVC AND NOT (MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU))
  set_source_files_properties(width_8.c TARGET_DIRECTORY boresight PROPERTIES COMPILE_OPTIONS -mavx2)
  if(NOT APPLE) # macOS leaves AVX-512 out of XCR0 until a thread has used it, so dispatch.c wouldn't choose it.
    set_source_files_properties(width_16.c TARGET_DIRECTORY boresight PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512dq")
  endif()
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    # gcc would copy a struct of lanes 16 bytes at a time, and reading a whole lane straight after that stalls.
    set(copy_limits -mmove-max)
    if(CMAKE_C_COMPILER_VERSION VERSION_LESS 16) # From 16, the first covers stores too.
      list(APPEND copy_limits -mstore-max)
    endif()
    foreach(limit IN LISTS copy_limits)
      set_property(SOURCE width_8.c TARGET_DIRECTORY boresight APPEND PROPERTY COMPILE_OPTIONS ${limit}=256)
      set_property(SOURCE width_16.c TARGET_DIRECTORY boresight APPEND PROPERTY COMPILE_OPTIONS ${limit}=512)
    endforeach()
    # The stages are long chains of dependent arithmetic, which this interleaves.
    set_property(SOURCE width_1.c width_8.c width_16.c TARGET_DIRECTORY boresight APPEND PROPERTY
                 COMPILE_OPTIONS -fschedule-insns -fsched-pressure)
  endif()
endif()
