# libboresight_io: files on disk, and models.
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)
find_package(meshoptimizer CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS files/*.c gltf/*.c model/*.c)
add_library(boresight_io ${sources})
boresight_library_options(boresight_io io)
target_compile_definitions(boresight_io PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
set(io_packages PkgConfig::jansson meshoptimizer::meshoptimizer)
if(APPLE) # Elsewhere it is part of the C library.
  list(APPEND io_packages iconv)
endif()
target_link_libraries(boresight_io PUBLIC boresight PRIVATE boresight_internal ${io_packages})

target_sources(boresight_io PRIVATE fbx/format.c)
if(BORESIGHT_FBX)
  include(fbx/Helper.cmake)
else()
  target_sources(boresight_io PRIVATE fbx/absent.c)
endif()
