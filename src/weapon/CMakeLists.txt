target_sources(boresight PRIVATE built_in.c weapon_check.c weapon_file.c)
