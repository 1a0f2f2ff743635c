# What zig.cmake must change after CMake has chosen its rules for the platform.
if(APPLE)
  # zig's own linker for macOS can't be told what to export, so lld links, against zig's list of the system's symbols.
  execute_process(COMMAND ${CMAKE_C_COMPILER} env WORKING_DIRECTORY / OUTPUT_VARIABLE zig_folders COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "lib_dir = \"([^\"]+)\"" _ "${zig_folders}")
  file(REAL_PATH ${CMAKE_MATCH_1}/libc/darwin system_symbols BASE_DIRECTORY /)
  string(REPLACE "-macos." "-apple-macos" clang_target ${BORESIGHT_ZIG_TARGET})
  set(CMAKE_C_CREATE_SHARED_LIBRARY
      "clang --target=${clang_target} -fuse-ld=lld -dynamiclib -L\"${system_symbols}\" <LINK_FLAGS> -o <TARGET> \
<SONAME_FLAG> <TARGET_INSTALLNAME_DIR><TARGET_SONAME> <OBJECTS> <LINK_LIBRARIES>"
      "\"${BORESIGHT_LLVM_STRIP}\" -x <TARGET>") # lld can't strip. This signs again what was signed.
endif()
