# A user's project, which finds an installed Boresight.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

find_package(boresight 0.1 REQUIRED)
add_executable(uses_core uses_core.c)
target_link_libraries(uses_core PRIVATE boresight::boresight)

# Engines load a plug-in as a shared library.
add_library(plug_in SHARED uses_core.c)
target_link_libraries(plug_in PRIVATE boresight::boresight)

find_package(boresight REQUIRED COMPONENTS io)
add_executable(uses_io uses_io.c)
target_link_libraries(uses_io PRIVATE boresight::io)
