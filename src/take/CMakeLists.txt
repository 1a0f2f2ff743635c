target_sources(boresight PRIVATE keys.c take.c)
