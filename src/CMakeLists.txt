# libboresight, the core. It depends on the C library alone.
add_library(boresight)
boresight_library_options(boresight boresight)
target_compile_definitions(boresight PRIVATE BORE_VERSION="${PROJECT_VERSION}")
if(UNIX AND NOT APPLE) # There it is part of the C library.
  target_link_libraries(boresight PUBLIC m)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c settings/*.c runtime/*.c formats/*.c authoring/*.c)
target_sources(boresight PRIVATE ${sources})
add_subdirectory(runtime/kernels)
if(BORESIGHT_SMALL)
  include(${PROJECT_SOURCE_DIR}/cmake/Small.cmake)
endif()
