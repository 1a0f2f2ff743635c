target_sources(boresight PRIVATE lens.c viewmodel.c zoom.c)
