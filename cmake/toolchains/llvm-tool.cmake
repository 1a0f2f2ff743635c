# boresight_llvm_tool(VARIABLE NAME) finds a tool where the system's clang keeps it, which may not be on the path.
function(boresight_llvm_tool variable name)
  execute_process(COMMAND clang -print-prog-name=${name} OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_program(${variable} NAMES ${path} REQUIRED)
endfunction()
