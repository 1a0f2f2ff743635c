target_sources(boresight PRIVATE row.c table.c)
