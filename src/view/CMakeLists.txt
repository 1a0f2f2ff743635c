target_sources(boresight PRIVATE camera.c camera_def.c kick.c lens.c viewmodel.c zoom.c)
