target_sources(boresight PRIVATE
  body_shapes.c eye.c facing.c figure.c gun_axes.c gun_shape.c limb.c limbs_by_name.c limbs_by_shape.c preset.c
  preview.c relief.c setup.c survey.c trunk.c weapon_list.c weapon_measure.c weapon_sights.c words.c)
target_sources(boresight PRIVATE attach_settings.c gun_facing.c gun_grips.c gun_marks.c gun_model.c gun_posts.c
  gun_profile.c gun_surface.c)
target_sources(boresight PRIVATE gun_place.c hold.c hold_preset.c posing.c stance.c stance_clip.c)
target_sources(boresight PRIVATE digits.c fingers.c hand.c hand_placement.c)
target_sources(boresight PRIVATE clip_match.c fit_body.c fit_bounds.c fit_gun.c)
