# A game's project in small: it adds Boresight as a subdirectory, and compiles the scene with whatever flags it likes.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES C)

set(root ${PROJECT_SOURCE_DIR}/../../..)
set(scene main.c ../cast.c ../float_mode.c ../scene.c ../script.c)

add_subdirectory(${root} boresight)
if(HOST_EXEMPTS_BORESIGHT) # What the refusal of -ffast-math advises.
  target_compile_options(boresight PRIVATE -fno-fast-math)
endif()

add_executable(scene ${scene})
target_link_libraries(scene PRIVATE boresight::boresight)

# Width 16 for a processor without AVX-512: the linker takes these kernels, and leaves the library's.
if(HOST_PORTABLE_16)
  add_library(portable_16 OBJECT ${root}/tests/aim/portable_16.c widen.c)
  boresight_target_options(portable_16 TEST)
  target_compile_definitions(portable_16 PRIVATE portable_kernels_16=bore_kernels_16)
  target_compile_options(portable_16 PRIVATE -Wno-psabi)
  target_include_directories(portable_16 PRIVATE ${root}/include ${root}/src)
  target_link_libraries(scene PRIVATE portable_16)
  target_link_options(scene PRIVATE LINKER:--wrap=bore_solver_create)
endif()

if(HOST_THREADS)
  find_package(Threads REQUIRED)
  target_compile_definitions(scene PRIVATE HOST_THREADS)
  target_link_libraries(scene PRIVATE Threads::Threads)
endif()
