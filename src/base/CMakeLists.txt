target_sources(boresight PRIVATE error.c memory.c spelling.c text.c version.c)
