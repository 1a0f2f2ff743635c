target_sources(boresight PRIVATE blend.c)
target_sources(boresight PRIVATE clip.c keys.c)
target_sources(boresight PRIVATE animation.c fades.c states.c)
