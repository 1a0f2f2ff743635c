# boresight-bench. Every contender is compiled with the same options as the core.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)

add_executable(boresight_bench main.c crowd.c humanoid.c judge.c race.c report.c
               contenders/aim_batch.c contenders/aim_single.c contenders/baseline.c contenders/full_batch.c
               contenders/gun_idle.c contenders/outfit.c contenders/shooter.c contenders/squad.c)
boresight_target_options(boresight_bench)
set_target_properties(boresight_bench PROPERTIES OUTPUT_NAME boresight-bench)
target_include_directories(boresight_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(boresight_bench PRIVATE boresight PkgConfig::cglm)

add_test(NAME bench_contenders_hit_their_targets COMMAND boresight_bench --check)
