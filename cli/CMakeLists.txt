# The boresight command. It uses the libraries as any host does, through their public headers alone.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)

add_executable(boresight_cli
  main.c command_aim.c command_demo.c command_fire.c command_pattern.c command_setup.c command_weapon.c
  command_check.c report_check.c picture/check_picture.c
  buffer.c error.c inputs.c key_owner.c options.c outputs.c terminal.c text.c
  aimer.c attachment.c character.c character_load.c character_options.c crowd.c driver.c gunner.c measure.c overrides.c
  playback.c presets.c refused_clips.c script.c
  firing.c weapon_figures.c weapon_input.c weapon_output.c
  json.c phrase.c report_firing.c report_json.c report_text.c
  picture/camera.c picture/figure.c picture/page.c picture/pictures.c picture/surface.c picture/svg.c
  picture/views.c
  picture/firing_picture.c picture/plot.c picture/spray_plot.c picture/weapon_pictures.c)
boresight_target_options(boresight_cli)
set_target_properties(boresight_cli PROPERTIES OUTPUT_NAME boresight)
target_compile_definitions(boresight_cli PRIVATE _GNU_SOURCE)
target_include_directories(boresight_cli PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(boresight_cli SYSTEM PRIVATE ${cglm_INCLUDE_DIRS}) # Its inline functions alone.
target_link_libraries(boresight_cli PRIVATE boresight_mannequin boresight_io PkgConfig::jansson)
