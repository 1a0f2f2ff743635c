# The Godot extension. "make godot" builds it for every platform; this build's own copy is for the tests.
# Its tables are generated from the headers: by scripts/build-native into BORESIGHT_BINDINGS, or else here, with clang
# and Node.
if(BORESIGHT_BINDINGS)
  set(generated ${BORESIGHT_BINDINGS})
else()
  find_program(BORESIGHT_NPM npm)
  find_program(BORESIGHT_CLANG clang)
  if(NOT boresight_builds_all OR NOT BORESIGHT_NPM OR NOT BORESIGHT_CLANG
     OR NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/esbuild)
    return()
  endif()
  include(${PROJECT_SOURCE_DIR}/cmake/Bindings.cmake)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/bindings)
  boresight_bindings(boresight_godot_bindings x86_64-linux-gnu ${generated})
endif()

# The tests link these too, with a stand-in for the engine.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(boresight_godot_code STATIC EXCLUDE_FROM_ALL ${sources} ${generated}/godot_records.c)
if(TARGET boresight_godot_bindings)
  add_dependencies(boresight_godot_code boresight_godot_bindings)
endif()
boresight_target_options(boresight_godot_code)
# The tables leave what a row doesn't need at zero, and a class's help is one long string.
target_compile_options(boresight_godot_code PRIVATE -Wno-missing-field-initializers -Wno-overlength-strings)
target_include_directories(boresight_godot_code PUBLIC src ${generated})
target_link_libraries(boresight_godot_code PUBLIC boresight_internal)
set_target_properties(boresight_godot_code PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)

add_library(boresight_godot SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:boresight_godot_code>)
add_dependencies(boresight_godot boresight_godot_code)
target_link_libraries(boresight_godot PRIVATE boresight_internal)
set_target_properties(boresight_godot PROPERTIES LINKER_LANGUAGE C)

# It exports its entry point alone, so that a game may load libboresight, of any version, beside it.
if(WIN32)
  set_target_properties(boresight_godot PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(boresight_godot PRIVATE LINKER:-exported_symbol,_boresight_godot_start)
else()
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: boresight_godot_start; local: *; };")
  target_link_options(boresight_godot PRIVATE LINKER:--version-script,${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()
