# Any desktop, from zig, which carries clang and each system's headers. BORESIGHT_ZIG_TARGET is zig's name for one, such
# as x86_64-windows-gnu, aarch64-linux-gnu.2.17 or aarch64-macos.11.0. "scripts/require native" provides build/zig.
file(REAL_PATH ${CMAKE_CURRENT_LIST_DIR}/../../build/zig zig)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES BORESIGHT_ZIG_TARGET)
if(NOT BORESIGHT_ZIG_TARGET MATCHES "^(x86_64|aarch64)-(windows|linux|macos)")
  message(FATAL_ERROR "BORESIGHT_ZIG_TARGET is \"${BORESIGHT_ZIG_TARGET}\", which names no desktop.")
endif()

set(CMAKE_SYSTEM_PROCESSOR ${CMAKE_MATCH_1})
if(CMAKE_MATCH_2 STREQUAL windows)
  set(CMAKE_SYSTEM_NAME Windows)
elseif(CMAKE_MATCH_2 STREQUAL linux)
  set(CMAKE_SYSTEM_NAME Linux)
else()
  set(CMAKE_SYSTEM_NAME Darwin)
endif()

set(CMAKE_C_COMPILER ${zig} cc -target ${BORESIGHT_ZIG_TARGET} -mcpu=baseline)
set(CMAKE_C_FLAGS_INIT "-g0 -ffunction-sections -fdata-sections") # zig adds debug information unless told not to.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # zig turns this off with all else that the baseline lacks. It has no effect but in a file with -mavx512f.
  string(APPEND CMAKE_C_FLAGS_INIT " -mevex512")
endif()
# CMake's probes link nothing, since zig would first compile a C run-time library for their flags too.
set(CMAKE_C_COMPILER_ID_FLAGS_ALWAYS -c)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_USER_MAKE_RULES_OVERRIDE_C ${CMAKE_CURRENT_LIST_DIR}/zig-rules.cmake)

include(${CMAKE_CURRENT_LIST_DIR}/llvm-tool.cmake)
boresight_llvm_tool(CMAKE_AR llvm-ar)
boresight_llvm_tool(CMAKE_RANLIB llvm-ranlib)
if(CMAKE_SYSTEM_NAME STREQUAL Darwin)
  boresight_llvm_tool(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool)
  boresight_llvm_tool(BORESIGHT_LLVM_STRIP llvm-strip)
endif()
