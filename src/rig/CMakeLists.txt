target_sources(boresight PRIVATE joint_names.c skeleton.c space.c)
