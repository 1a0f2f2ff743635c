# Gives a target the language level, float rules and warnings that all of the project's C shares.
# Warnings become errors, where BORESIGHT_WERROR asks, unless the target is marked TEST.
function(boresight_target_options target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "TEST" "" "")
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise)
    return()
  endif()
  # A fused multiply-add rounds once where other processors round twice, so contraction would change the bits.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow)
  if(NOT ARG_TEST)
    target_compile_options(${target} PRIVATE -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla)
    if(BORESIGHT_WERROR)
      target_compile_options(${target} PRIVATE -Werror)
    endif()
  endif()
endfunction()
