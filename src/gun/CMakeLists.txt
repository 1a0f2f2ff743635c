target_sources(boresight PRIVATE pattern.c pattern_presets.c reticle.c spray.c spread.c)
