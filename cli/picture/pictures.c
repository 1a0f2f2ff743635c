// What --picture draws for the commands that take a model.
#include "cli/picture/pictures.h"

#include "cli/base/memory.h"
#include "cli/picture/views.h"
#include "cli/report/report_text.h"

#include <string.h>

static void begin(buffer *svg, const character *actor, const char *topic, double time_s) {
    const char *slash = strrchr(actor->path, '/');
    char room[BORE_NAME_SIZE];
    const char *clip = character_clip_name(actor, room);
    const char *clipless = actor->has_made_stance ? "made stance" : "rest pose";
    buffer title = {0};
    buffer subtitle = {0};
    buffer_add(&title, "%s: %s", slash ? slash + 1 : actor->path, topic);
    buffer_add(&subtitle, "%s  ·  %s%s  ·  %.2f s", phrase_holding(actor->chosen).text, clip ? "clip " : clipless,
               clip ? clip : "", time_s);
    page_begin(svg, buffer_text(&title), buffer_text(&subtitle));
    svg->failed |= title.failed || subtitle.failed;
    buffer_free(&title);
    buffer_free(&subtitle);
}

static void end(buffer *svg, const statistic *figures, size_t count) {
    page_statistics(svg, figures, count);
    svg_end(svg);
}

bool draw_setup(buffer *svg, const character *actor, bore_error *error) {
    const bore_preset *preset = &actor->chosen->preset;
    const bore_rig_def *rig = &preset->rig;
    bore_transform *pose = character_allocate_poses(actor, 1, error);
    if (!pose) {
        return false;
    }
    character_animate(actor, preset->preview_time_s, pose);
    begin(svg, actor, phrase_of("preset %d of %d", actor->chosen_index + 1, actor->preset_count).text,
          preset->preview_time_s);
    bool drawn =
        views_draw(svg, &(scene){.actor = actor, .pose = pose, .shows_sights = true, .shows_parts = true}, error);
    free(pose);

    phrase arms = phrase_of("%d of %d", actor->chosen->arm_count, rig->arm_count);
    phrase body = phrase_of("%d + %d", rig->body.spine_count, rig->body.look_count);
    phrase height = phrase_of("%.0f mm", preset->mount.sights.front_m.up * 1000.0);
    const statistic figures[] = {
        {"Muzzle on", preset->mount.muzzle.joint.name},
        {"Eye on", rig->eye.joint.name[0] ? rig->eye.joint.name : "the scene"},
        {"Arms on the weapon", arms.text},
        {"Spine + head joints", rig->viewmodel.enabled ? "viewmodel" : body.text},
        {"Sights above the bore", height.text},
    };
    end(svg, figures, COUNT_OF(figures));
    return drawn;
}

bool draw_playback(buffer *svg, const character *actor, const playback *played, bore_error *error) {
    const still *shown = &played->shown;
    const bore_vec3 *target = &shown->target;
    begin(svg, actor, phrase_of("aiming at %s", phrase_point(*target).text).text, shown->time_s);
    scene content = {.actor = actor,
                     .pose = shown->aimed,
                     .ghost_pose = shown->animated,
                     .target = target,
                     .shows_sights = shown->measured.is_sighted};
    bool drawn = views_draw(svg, &content, error);

    phrase turn = phrase_angle(measure_turn_deg(shown->with, shown->animated, shown->aimed));
    phrase miss = phrase_angle(shown->measured.aim_error_deg);
    phrase worst_miss = phrase_angle(played->worst.aim_error_deg);
    phrase drift = phrase_drift(played->worst.grip_drift_m);
    phrase limited = phrase_of("%d of %d", played->limited_frames, played->frames);
    const statistic figures[] = {
        {"Bore turned, in this frame", turn.text},        {"Aim error, in this frame", miss.text},
        {"Worst aim error, all frames", worst_miss.text}, {"Worst hand drift, all frames", drift.text},
        {"Frames in which a limit acted", limited.text},
    };
    end(svg, figures, COUNT_OF(figures));
    return drawn;
}
