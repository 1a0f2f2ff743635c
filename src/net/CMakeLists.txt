target_sources(boresight PRIVATE playback.c proxy.c proxy_events.c proxy_states.c saved_state.c snapshot.c snapshot_events.c
  snapshot_export.c sound_state.c timeline.c)
