target_sources(boresight PRIVATE frame.c joint_names.c mesh.c skeleton.c space.c)
