target_sources(boresight PRIVATE animate.c controls.c create.c posing.c shooter.c)
