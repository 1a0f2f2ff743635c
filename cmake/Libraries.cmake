# What libboresight and libboresight_io share as libraries: they export the public API alone, and can be linked into a
# host's own shared library.
function(boresight_library_options target export_name)
  boresight_target_options(${target})
  add_library(boresight::${export_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${export_name}
    C_VISIBILITY_PRESET hidden
    DEFINE_SYMBOL BORE_BUILDING_DLL
    # Structs grow between releases, so a program is compiled against the one that it runs with.
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(UNIX)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  if(UNIX AND NOT APPLE)
    # Calls within the library stay direct, and what it takes from an archive stays its own.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
  endif()
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                       PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # The tests and libboresight_io call functions that a shared library hides. They link this archive of the same objects.
  if(BUILD_SHARED_LIBS)
    add_library(${target}_internal STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${target}>)
    set_target_properties(${target}_internal PROPERTIES LINKER_LANGUAGE C)
    add_dependencies(${target}_internal ${target})
    target_include_directories(${target}_internal INTERFACE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(${target}_internal INTERFACE $<TARGET_PROPERTY:${target},LINK_LIBRARIES>)
  else()
    add_library(${target}_internal ALIAS ${target})
  endif()
endfunction()
