# libboresight, the core. It depends on the C library alone.
add_library(boresight)
boresight_library_options(boresight boresight)
target_compile_definitions(boresight PRIVATE BORE_VERSION="${PROJECT_VERSION}")
if(UNIX)
  target_link_libraries(boresight PUBLIC m)
endif()

foreach(folder base settings rig aim gun view anim take weapon setup shooter net)
  add_subdirectory(${folder})
endforeach()
