# The npm package's core is compiled for size, but for the kernels at width 4 and for reading guns, where the time goes.
# web/test/tarball.test.mjs has the ceiling that decides how much speed there is room for.

# As one source they share their maths. Outside the link's optimisation, they are compiled once for both modules.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/runtime/*_4.c)
set_property(SOURCE ${kernels} PROPERTY HEADER_FILE_ONLY ON)
list(TRANSFORM kernels REPLACE "^.+$" "#include \"\\0\"\n" OUTPUT_VARIABLE includes)
list(JOIN includes "" includes)
set(together ${CMAKE_CURRENT_BINARY_DIR}/kernels_4.c)
file(CONFIGURE OUTPUT ${together} CONTENT "@includes@" @ONLY)
target_sources(boresight PRIVATE ${together})

# The threshold trades size for speed. From 50, the level's own, to 75 adds 6 KB with gzip and about 7% of speed.
set_property(SOURCE ${together} PROPERTY COMPILE_OPTIONS
             -Os -fno-vectorize -fno-slp-vectorize -fno-lto -mllvm -inline-threshold=60 -mllvm -disable-lsr)

# Code compresses better with its loops' indices as they were written, and with each function left whole. This threshold
# cancels the bonus that would inline any function with a single caller.
target_link_options(boresight INTERFACE -Wl,-mllvm,-disable-lsr -Wl,-mllvm,-inline-threshold=-15000)

# Reading a gun visits up to a million points several times, and runtime.wasm has none of it. This adds 11 KB with gzip
# to boresight.wasm, and takes a quarter off set-up.
file(GLOB gun_reading CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/authoring/gun/*.c)
set_property(SOURCE ${gun_reading} PROPERTY COMPILE_OPTIONS
             -Os -fno-vectorize -fno-slp-vectorize -fno-lto -mllvm -inline-threshold=150)
