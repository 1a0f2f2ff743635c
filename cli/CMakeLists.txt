# The boresight command. It uses the libraries as any host does, through their public headers alone.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(boresight_cli ${sources})
boresight_target_options(boresight_cli)
set_target_properties(boresight_cli PROPERTIES OUTPUT_NAME boresight)
target_compile_definitions(boresight_cli PRIVATE _GNU_SOURCE)
target_include_directories(boresight_cli PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(boresight_cli SYSTEM PRIVATE ${cglm_INCLUDE_DIRS}) # Its inline functions alone.
target_link_libraries(boresight_cli PRIVATE boresight_mannequin boresight_io PkgConfig::jansson)
