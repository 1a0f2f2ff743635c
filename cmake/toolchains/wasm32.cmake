# WebAssembly with SIMD, from clang and wasi-libc. Debian's clang finds that library by itself; elsewhere, give its
# folder as CMAKE_SYSROOT.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang CACHE FILEPATH "A clang with the wasm32 target")
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)

# The linker's default stack of 64 KiB is smaller than a few definitions. Placed first, it traps when it overflows.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first,-z,stack-size=1048576")
