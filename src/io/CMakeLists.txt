# libboresight_io: files on disk, and models.
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.11)
find_package(meshoptimizer CONFIG REQUIRED)

add_library(boresight_io
  accessor.c animation.c append.c attach.c buffers.c bytes.c clips.c container.c document.c encoding.c extensions.c
  file_names.c file_read.c file_write.c humanoid.c json.c merge.c meshes.c meshopt.c model.c model_write.c nodes.c
  path.c primitive.c recording.c uri.c weapon_files.c)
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
