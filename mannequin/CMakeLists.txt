# The built-in character, generated as a GLB.
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

add_library(boresight_mannequin_generator STATIC
  body.c buffer.c document.c gait.c glb.c gun.c hold.c keys.c loft.c mannequin.c motions.c perform.c pistol.c pose.c
  rifle.c shotgun.c skeleton.c sniper.c solid.c standing.c surface.c)
boresight_target_options(boresight_mannequin_generator)
target_include_directories(boresight_mannequin_generator PUBLIC ${PROJECT_SOURCE_DIR}
                                               PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(boresight_mannequin_generator PUBLIC boresight PRIVATE PkgConfig::jansson)

# The same, with a copy of the armed mannequin that is generated once, here.
add_library(boresight_mannequin STATIC built.c)
boresight_target_options(boresight_mannequin)
target_link_libraries(boresight_mannequin PUBLIC boresight_mannequin_generator)
if(CMAKE_CROSSCOMPILING)
  target_compile_definitions(boresight_mannequin PRIVATE BORE_CROSS_COMPILED)
else()
  add_executable(embed_mannequin embed.c)
  boresight_target_options(embed_mannequin)
  set_target_properties(embed_mannequin PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(embed_mannequin PRIVATE boresight_mannequin_generator)
  add_custom_command(OUTPUT built_glb.c COMMAND embed_mannequin built_glb.c DEPENDS embed_mannequin VERBATIM)
  target_sources(boresight_mannequin PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/built_glb.c)
endif()

# The "mannequin_files" target writes it and its guns to this build folder.
add_executable(export_mannequin export.c)
boresight_target_options(export_mannequin)
set_target_properties(export_mannequin PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(export_mannequin PRIVATE boresight_mannequin_generator boresight_io)
add_custom_target(mannequin_files COMMAND export_mannequin ${CMAKE_CURRENT_BINARY_DIR} VERBATIM)
