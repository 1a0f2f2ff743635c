# 64-bit Windows with Microsoft's ABI, from clang-cl and lld-link on Linux. Wine's headers and import libraries stand in
# for the Windows SDK's. This is for the checks: on Windows, choose clang-cl in Visual Studio instead.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

include(${CMAKE_CURRENT_LIST_DIR}/llvm-tool.cmake)
boresight_llvm_tool(CMAKE_C_COMPILER clang-cl)
boresight_llvm_tool(CMAKE_LINKER lld-link)
boresight_llvm_tool(CMAKE_AR llvm-lib)
boresight_llvm_tool(CMAKE_RC_COMPILER llvm-rc)

set(wine_headers /usr/include/wine/wine)
set(wine_libraries /usr/lib/x86_64-linux-gnu/wine/x86_64-windows)

# Wine has no library for the stack's guard, /GS.
set(CMAKE_C_FLAGS_INIT "/GS- /imsvc${wine_headers}/msvcrt /imsvc${wine_headers}/windows")
set(CMAKE_EXE_LINKER_FLAGS_INIT "/MANIFEST:NO /NODEFAULTLIB /SUBSYSTEM:CONSOLE /ENTRY:mainCRTStartup /LIBPATH:${wine_libraries}")
set(CMAKE_C_STANDARD_LIBRARIES "libucrtbase.a libwinecrt0.a libntdll.a libkernel32.a" CACHE STRING "")
set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
