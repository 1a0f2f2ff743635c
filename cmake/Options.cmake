# boresight_gnu_flags(VARIABLE FLAG...) spells gcc's flags for this compiler. clang-cl takes them after /clang:, and
# applies them last.
function(boresight_gnu_flags result)
  if(MSVC)
    list(TRANSFORM ARGN PREPEND /clang:)
  endif()
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

# Keeps a target's float arithmetic as it is written. These flags come after a host project's, and so override them.
function(boresight_exact_floats target)
  # A fused multiply-add rounds once where other processors round twice, so contraction would change the bits.
  set(flags -ffp-contract=off -fno-associative-math -fno-reciprocal-math -fsigned-zeros)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    # gcc's vectoriser fuses alternating sums and differences even with contraction off.
    list(APPEND flags -fno-unsafe-math-optimizations -fno-tree-vectorize -fno-tree-slp-vectorize)
    if(NOT PROJECT_IS_TOP_LEVEL) # A host may have asked for it by this name, which clang-tidy can't read.
      list(APPEND flags -fno-tree-loop-vectorize)
    endif()
  else()
    # Newer clangs warn at each file that these override a host's flags, and older ones don't know that warning.
    list(APPEND flags -Wno-unknown-warning-option -Wno-overriding-option)
    if(MSVC) # clang-cl gives it before it reads what follows /clang:, and the older ones by a third name.
      target_compile_options(${target} PRIVATE -Wno-overriding-option -Wno-overriding-t-option)
    endif()
  endif()
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    # clang 14 never finishes compiling what its own vectoriser makes of the solver at width 1.
    list(APPEND flags -fno-vectorize -fno-slp-vectorize)
  endif()
  if(BORESIGHT_SMALL) # The module is linked by itself, so every part has these flags.
    # The level comes first, since it turns a vectoriser on.
    target_compile_options(${target} PRIVATE -Oz ${flags} -flto -mbulk-memory -msign-ext -mnontrapping-fptoint)
    target_compile_definitions(${target} PRIVATE BORE_EXACT_FLAGS BORE_SMALL)
    return()
  endif()
  # Code that is inlined into the host at link time would come under the host's rules.
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  boresight_gnu_flags(flags ${flags} -fno-lto)
  target_compile_options(${target} PRIVATE ${flags})
  target_compile_definitions(${target} PRIVATE BORE_EXACT_FLAGS)
endfunction()

# Gives a target the language level, float rules and warnings that all of the project's C shares.
# Warnings become errors, where BORESIGHT_WERROR asks, unless the target is marked TEST.
function(boresight_target_options target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "TEST" "" "")
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(MSVC) # clang-cl counts as that too.
    target_compile_options(${target} PRIVATE /W3 /fp:precise)
    if(NOT CMAKE_C_COMPILER_ID STREQUAL Clang)
      return()
    endif()
  endif()
  boresight_exact_floats(${target})
  set(flags -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow)
  if(NOT ARG_TEST)
    list(APPEND flags -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla)
    if(CMAKE_C_COMPILER_ID MATCHES Clang) # Enumerators are C's only named constants that can size an array.
      list(APPEND flags -Wno-enum-float-conversion -Wno-enum-enum-conversion)
    endif()
    if(MINGW) # Its isfinite and isnan trip this for every double.
      list(APPEND flags -Wno-float-conversion)
    endif()
    if(BORESIGHT_WERROR)
      list(APPEND flags -Werror)
    endif()
  endif()
  boresight_gnu_flags(flags ${flags})
  target_compile_options(${target} PRIVATE ${flags})
endfunction()
