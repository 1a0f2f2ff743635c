target_sources(boresight PRIVATE aim_input.c aim_queue.c animate.c controls.c create.c eye.c placement.c posing.c
  recent_events.c shooter.c)
