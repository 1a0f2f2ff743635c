target_sources(boresight PRIVATE frame.c joint_names.c mask.c mesh.c skeleton.c space.c)
