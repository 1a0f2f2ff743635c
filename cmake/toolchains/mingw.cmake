# 64-bit Windows, from MinGW-w64's gcc.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc CACHE FILEPATH "A compiler for Windows")
