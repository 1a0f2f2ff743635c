boresight_test(mannequin_clips SOURCES loaded.c LIBRARIES boresight_mannequin boresight_io)
boresight_test(mannequin_figure SOURCES loaded.c LIBRARIES boresight_mannequin boresight_io)
boresight_test(mannequin_guns SOURCES loaded.c LIBRARIES boresight_mannequin boresight_io)
boresight_test(mannequin_stance SOURCES loaded.c LIBRARIES boresight_mannequin boresight_io)

find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
boresight_test(mannequin_file LIBRARIES boresight_mannequin PkgConfig::jansson)
