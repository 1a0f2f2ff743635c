# Only width_8.c and width_16.c may use the wider instructions; dispatch.c calls them where the processor has them.
set(processor ${CMAKE_SYSTEM_PROCESSOR})
if(CMAKE_C_COMPILER_ARCHITECTURE_ID) # On Windows, the system's processor is the host's whatever the compiler targets.
  set(processor ${CMAKE_C_COMPILER_ARCHITECTURE_ID})
endif()
if(NOT processor MATCHES "^(x86_64|amd64|AMD64|x64)$")
  return()
endif()
# Microsoft's compiler has no vector types, and gcc doesn't align Windows' stack for the wider ones.
if(WIN32 AND NOT CMAKE_C_COMPILER_ID STREQUAL Clang)
  return()
endif()

boresight_gnu_flags(avx2 -mavx2)
boresight_gnu_flags(avx512 -mavx512f -mavx512dq)
set_property(SOURCE width_8.c TARGET_DIRECTORY boresight PROPERTY COMPILE_OPTIONS ${avx2})
if(NOT APPLE) # macOS leaves AVX-512 out of XCR0 until a thread has used it, so dispatch.c wouldn't choose it.
  set_property(SOURCE width_16.c TARGET_DIRECTORY boresight PROPERTY COMPILE_OPTIONS ${avx512})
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
