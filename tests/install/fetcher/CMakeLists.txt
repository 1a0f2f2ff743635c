# A user's project, which takes Boresight from the git repository at URL.
cmake_minimum_required(VERSION 3.21)
project(fetcher C)

include(FetchContent)
FetchContent_Declare(boresight GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(boresight)

add_executable(uses_core ../consumer/uses_core.c)
target_link_libraries(uses_core PRIVATE boresight::boresight)

if(BORESIGHT_TOOLS)
  add_executable(uses_io ../consumer/uses_io.c)
  target_link_libraries(uses_io PRIVATE boresight::io)
  return()
endif()

get_property(packages GLOBAL PROPERTY PACKAGES_FOUND)
get_property(missing GLOBAL PROPERTY PACKAGES_NOT_FOUND)
list(REMOVE_ITEM packages Git)
get_property(folders DIRECTORY ${boresight_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
if(packages OR missing OR NOT folders STREQUAL "${boresight_SOURCE_DIR}/src")
  message(FATAL_ERROR "A subproject should build the core alone. It has ${folders}, and sought ${packages} ${missing}")
endif()
