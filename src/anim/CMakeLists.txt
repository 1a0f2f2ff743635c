target_sources(boresight PRIVATE clip.c keys.c)
