# A game's project that links the shipped library, from the unpacked boresight-native.zip.
cmake_minimum_required(VERSION 3.21)
project(prebuilt LANGUAGES C)
set(CMAKE_C_STANDARD 17)

find_package(boresight 0.2 REQUIRED)

set(scene ../../determinism)
add_executable(scene ${scene}/host/main.c ${scene}/cast.c ${scene}/float_mode.c ${scene}/scene.c ${scene}/script.c)
add_executable(calls calls.c)
add_executable(aim_skeleton ${boresight_DIR}/../examples/aim_skeleton.c)

foreach(program scene calls aim_skeleton)
  target_link_libraries(${program} PRIVATE boresight::boresight $<$<PLATFORM_ID:Linux>:m>)
endforeach()
if(WIN32)
  add_custom_command(TARGET calls POST_BUILD COMMAND_EXPAND_LISTS
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_RUNTIME_DLLS:calls> $<TARGET_FILE_DIR:calls>)
endif()
