target_sources(boresight PRIVATE version.c)
