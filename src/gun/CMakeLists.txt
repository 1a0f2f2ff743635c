target_sources(boresight PRIVATE pattern.c pattern_presets.c reticle.c spray.c spread.c)
target_sources(boresight PRIVATE ads.c fire_control.c firing_settings.c gun.c loadout.c referee.c weapon_hash.c)
target_sources(boresight PRIVATE csv.c pattern_columns.c pattern_csv.c pattern_csv_write.c pattern_layout.c
  pattern_totals.c)
