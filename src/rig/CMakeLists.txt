target_sources(boresight PRIVATE joint_names.c mesh.c skeleton.c space.c)
