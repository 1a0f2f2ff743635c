// Runs a character frame by frame.
#include "cli/run/playback.h"

#include "cli/base/memory.h"
#include "cli/base/terminal.h"
#include "cli/run/gunner.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/// A length that misses a whole number of frames by less than this part of one has only been rounded.
static const double FRAME_ROUNDING = 1e-3;

/// More than any turn, so that a frame which is free of limits is always shown before one that isn't.
static const double FREE_FRAME_MERIT = 360;

/// More than any turn too, so that a take which raises the sights is shown with them up.
static const double SIGHTED_FRAME_MERIT = 180;

/// More than all of those, so that the picture shows the weapon that the report describes.
static const double FIRST_WEAPON_MERIT = 1000;

typedef struct player {
    const character *actor;
    const script *plan;
    driver unarmed; ///< Runs a character that has no --weapon,
    gunner armed;   ///< and this one that has.
    bore_recording *recording;
    bore_transform *animated, *aimed;
    double shown_merit;
} player;

static bool count_frames(playback *played, const character *actor, const script *plan, bore_error *error) {
    double duration_s = plan->take ? bore_take_duration_s(plan->take) : character_clip_duration_s(actor);
    double frames = floor(fmax(duration_s, 0) * plan->fps + FRAME_ROUNDING) + 1;
    if (!check_frame_count(frames, duration_s, plan->fps, plan->take ? "take" : "clip", error)) {
        return false;
    }
    played->frames = (int32_t)frames;
    return true;
}

/// Returns whether the frame is free of limits, fades and aim lock.
static bool tally(playback *played, const still *now, const aimed_frame *step) {
    uint32_t flags = step->result.flags;
    for (int i = 0; i < BORE_AIM_FLAG_COUNT; i++) {
        played->flag_frames[i] += (flags & bore_aim_flag_words(i)->flag) != 0;
    }
    bool limited = (flags & BORE_AIM_LIMITS) != 0;
    bool locked = (flags & BORE_AIM_LOCKED) != 0;
    bool faded = step->input.weight < 1 || step->between_weapons;
    played->limited_frames += limited;
    played->faded_frames += faded;
    played->locked_frames += locked;
    played->motion_frames += (flags & BORE_AIM_IN_MOTION) != 0;
    played->sighted_frames += now->measured.is_sighted && !locked;
    played->shots += step->input.motion.shots;
    bore_accuracy counted = locked ? (bore_accuracy){.grip_drift_m = now->measured.grip_drift_m} : now->measured;
    played->worst = accuracy_worst(played->worst, counted);
    if (limited || faded || locked) {
        return false;
    }
    played->free_frames++;
    played->worst_free = accuracy_worst(played->worst_free, counted);
    return true;
}

/// Keeps the frame that best shows the work: of a take, the widest turn; of a clip, the moment that set-up chose.
static void offer_still(player *run, still *shown, still now, bool is_free) {
    const aimer *with = now.with;
    double merit = -fabs(now.time_s - with->preset.preview_time_s);
    if (run->plan->take) {
        merit = measure_turn_deg(with, run->animated, run->aimed) + (is_free ? FREE_FRAME_MERIT : 0) +
                (now.measured.is_sighted ? SIGHTED_FRAME_MERIT : 0) +
                (with == run->actor->chosen ? FIRST_WEAPON_MERIT : 0);
    }
    if (merit > run->shown_merit) {
        run->shown_merit = merit;
        now.animated = memcpy(shown->animated, run->animated, run->actor->joint_count * sizeof *run->animated);
        now.aimed = memcpy(shown->aimed, run->aimed, run->actor->joint_count * sizeof *run->aimed);
        *shown = now;
    }
}

static bool play_frame(player *run, playback *played, int32_t frame, bore_error *error) {
    double time_s = frame / run->plan->fps;
    aimed_frame step = {
        // Without a take the clip plays once, even where rounding puts the last frame a little past its end.
        .clip_time_s = run->plan->take ? time_s : fmin(time_s, character_clip_duration_s(run->actor)),
        .animated = run->animated,
        .aimed = run->aimed,
        .with = run->actor->chosen,
    };
    if (!run->actor->weapon_source) {
        driver_step(&run->unarmed, frame, &step);
    } else if (!gunner_step(&run->armed, frame, &step, error)) {
        return false;
    }
    still now = {.time_s = time_s, .with = step.with, .target = step.input.target};
    if (!step.between_weapons) {
        now.measured = bore_gauge_accuracy(step.with->gauge, run->animated, run->aimed, &step.input, &step.result);
        now.measured.grip_drift_m = step.has_let_go ? 0 : now.measured.grip_drift_m;
    }
    offer_still(run, &played->shown, now, tally(played, &now, &step));
    return bore_recording_add(run->recording, run->aimed, error);
}

static bool play_frames(player *run, playback *played, bore_error *error) {
    progress line = progress_start("Aiming frame", played->frames);
    bool going = true;
    for (int32_t frame = 0; frame < played->frames && going; frame++) {
        going = play_frame(run, played, frame, error);
        progress_update(&line, frame + 1);
    }
    progress_finish(&line);
    return going;
}

static bool has_clip_named(const bore_model *model, const char *name) {
    for (int32_t i = 0; i < bore_model_clip_count(model); i++) {
        if (strcasecmp(bore_clip_name(bore_model_clip(model, i)), name) == 0) {
            return true;
        }
    }
    return false;
}

/// Engines find clips by name, so a model that is aimed twice must not end up with two of one name.
static void name_animation(playback *played, const bore_model *model) {
    text_format(played->animation_name, sizeof played->animation_name, "Boresight");
    for (int number = 2; has_clip_named(model, played->animation_name); number++) {
        text_format(played->animation_name, sizeof played->animation_name, "Boresight %d", number);
    }
}

bool playback_run(playback *played, character *actor, const script *plan, bore_error *error) {
    *played = (playback){.fps = plan->fps};
    if (!count_frames(played, actor, plan, error)) {
        return false;
    }
    // One block holds the still's two poses, then the two that each frame works in.
    bore_transform *poses = character_allocate_poses(actor, 4, error);
    if (!poses) {
        return false;
    }
    played->shown = (still){.animated = poses, .aimed = poses + actor->joint_count};
    player run = {
        .actor = actor,
        .plan = plan,
        .unarmed = driver_for(actor, plan),
        .recording = bore_recording_create(actor->skeleton, plan->fps, error),
        .animated = poses + 2 * actor->joint_count,
        .aimed = poses + 3 * actor->joint_count,
        .shown_merit = -INFINITY,
    };
    name_animation(played, actor->model);
    bool recorded =
        run.recording && (!actor->weapon_source || gunner_start(&run.armed, actor, plan, error)) &&
        play_frames(&run, played, error) &&
        bore_model_add_animation(actor->model, played->animation_name, run.recording, actor->clip_index, error);
    gunner_free(&run.armed);
    bore_recording_destroy(run.recording);
    character_refresh(actor);
    return recorded;
}

void playback_free(playback *played) {
    free(played->shown.animated);
}
