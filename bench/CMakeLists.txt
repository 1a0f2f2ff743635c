# boresight-bench. Every contender in C is compiled with the same options as the core.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)
find_package(Threads REQUIRED)

add_executable(boresight_bench main.c crowd.c dense.c humanoid.c judge.c race.c report.c scaling.c setup_time.c
               contenders/aim_batch.c contenders/aim_compact.c contenders/aim_single.c contenders/baseline.c
               contenders/compact.c contenders/full_batch.c contenders/gun_idle.c contenders/outfit.c
               contenders/platoon.c contenders/shooter.c contenders/squad.c contenders/whole_body.c)
boresight_target_options(boresight_bench)
set_target_properties(boresight_bench PROPERTIES OUTPUT_NAME boresight-bench)
target_include_directories(boresight_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(boresight_bench PRIVATE boresight PkgConfig::cglm Threads::Threads)

# ozz-animation 0.16 joins in where one is already built and installed. Give its prefix in CMAKE_PREFIX_PATH.
find_path(OZZ_INCLUDE_DIR ozz/animation/runtime/ik_two_bone_job.h)
find_library(OZZ_OFFLINE NAMES ozz_animation_offline ozz_animation_offline_r)
find_library(OZZ_ANIMATION NAMES ozz_animation ozz_animation_r)
find_library(OZZ_BASE NAMES ozz_base ozz_base_r)
if(OZZ_INCLUDE_DIR AND OZZ_OFFLINE AND OZZ_ANIMATION AND OZZ_BASE)
  enable_language(CXX)
  add_library(boresight_bench_ozz STATIC contenders/ozz.cpp contenders/ozz_pipeline.cpp contenders/ozz_rig.cpp)
  target_compile_features(boresight_bench_ozz PRIVATE cxx_std_20)
  target_compile_options(boresight_bench_ozz PRIVATE -Wall -Wextra $<$<BOOL:${BORESIGHT_WERROR}>:-Werror>)
  target_include_directories(boresight_bench_ozz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_include_directories(boresight_bench_ozz SYSTEM PRIVATE ${OZZ_INCLUDE_DIR})
  target_link_libraries(boresight_bench_ozz PRIVATE boresight ${OZZ_OFFLINE} ${OZZ_ANIMATION} ${OZZ_BASE})
  target_link_libraries(boresight_bench PRIVATE boresight_bench_ozz)
  target_sources(boresight_bench PRIVATE contenders/cues.c)
  target_compile_definitions(boresight_bench PRIVATE BENCH_HAS_OZZ)
endif()

add_test(NAME bench_contenders_hit_their_targets COMMAND boresight_bench --check)
