// Reports for scripts. jansson writes 17 significant digits, so every number reads back exactly.
#include "cli/report_json.h"

#include "base/memory.h"
#include "cli/buffer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

json_t *report_string(const char *text) {
    json_t *string = text ? json_string(text) : json_null();
    if (!string) {
        buffer escaped = {0};
        buffer_add_printable(&escaped, text);
        string = json_string(buffer_text(&escaped));
        buffer_free(&escaped);
    }
    return string;
}

static json_t *number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *report_float(float value) {
    buffer digits = {0};
    buffer_add_float(&digits, isfinite(value) ? value : 0);
    json_t *made = digits.failed ? NULL : number(isfinite(value) ? strtod(digits.bytes, NULL) : value);
    buffer_free(&digits);
    return made;
}

json_t *report_append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *triple(bore_vec3 v) {
    return json_pack("[ooo]", number(v.x), number(v.y), number(v.z));
}

static json_t *node(int32_t joint) {
    return joint == BORE_NO_JOINT ? json_null() : json_integer(joint);
}

json_t *report_join(json_t *report, json_t *more) {
    if (json_object_update_new(report, more) != 0) {
        json_decref(report);
        return NULL;
    }
    return report;
}

json_t *report_clip(const character *actor) {
    char room[BORE_NAME_SIZE];
    return report_string(character_clip_name(actor, room));
}

json_t *report_accuracy(accuracy measured) {
    return json_pack("{so so}", "aim_error_deg", number(measured.aim_error_deg), "grip_drift_m",
                     number(measured.grip_drift_m));
}

static json_t *report_arms(const aimer *with) {
    json_t *arms = json_array();
    for (int32_t i = 0; i < with->arm_count; i++) {
        const held_arm *arm = &with->arms[i];
        json_t *joints =
            json_pack("{so so so}", "upper", node(arm->upper), "lower", node(arm->lower), "hand", node(arm->hand));
        if (arm->hand == BORE_NO_JOINT) {
            joints = report_join(joints, json_pack("{so}", "tip", triple(measure_arm_end(with, arm))));
        }
        arms = report_append(arms, joints);
    }
    return arms;
}

static json_t *report_sights(const character *actor, const aimer *with) {
    bore_transform *preview = character_allocate_poses(actor, 1, NULL);
    if (!preview) {
        return NULL;
    }
    character_animate(actor, with->preset.preview_time_s, preview);
    sight_points sights = measure_sights(with, preview);
    bore_release(NULL, preview);
    return json_pack("{so so}", "front", triple(sights.front), "rear", triple(sights.rear));
}

json_t *report_preset(const character *actor, int32_t index) {
    const aimer *with = &actor->presets[index];
    const bore_muzzle_def *def = &with->preset.mount.muzzle;
    json_t *muzzle = json_pack("{so so so so}", "node", node(with->muzzle_joint), "position", triple(def->position),
                               "forward", triple(def->forward), "up", triple(def->up));
    json_t *eye =
        json_pack("{so so}", "node", node(with->eye_joint), "position", triple(with->preset.rig.eye.position));
    return json_pack("{si so so so so sf}", "preset", index + 1, "muzzle", muzzle, "sights", report_sights(actor, with),
                     "eye", eye, "arms", report_arms(with), "units_per_metre",
                     (double)with->preset.rig.space.units_per_metre);
}

static json_t *report_flags(const playback *played) {
    json_t *counts = json_object();
    for (int i = 0; i < FLAG_COUNT; i++) {
        counts = report_join(counts, json_pack("{si}", flag_table[i].key, played->flag_frames[i]));
    }
    return counts;
}

static json_t *report_worst(const playback *played, accuracy worst) {
    json_t *sights = played->sighted_frames > 0 ? number(worst.sights_error_m) : json_null();
    return report_join(report_accuracy(worst), json_pack("{so}", "sights_error_m", sights));
}

json_t *report_playback(const character *actor, const playback *played) {
    json_t *report = json_pack("{so ss}", "clip", report_clip(actor), "animation", played->animation_name);
    json_t *worst_free = played->free_frames > 0 ? report_worst(played, played->worst_free) : json_null();
    json_t *frames =
        json_pack("{sf si si si si si si sI so so so}", "fps", played->fps, "frames", played->frames, "limited_frames",
                  played->limited_frames, "faded_frames", played->faded_frames, "locked_frames", played->locked_frames,
                  "motion_frames", played->motion_frames, "sighted_frames", played->sighted_frames, "shots",
                  (json_int_t)played->shots, "flag_frames", report_flags(played), "worst",
                  report_worst(played, played->worst), "worst_unlimited", worst_free);
    return report_join(report_join(report, report_preset(actor, actor->chosen_index)), frames);
}

bool report_print(json_t *report, bore_error *error) {
    // As ASCII, no character of a name can steer the terminal.
    char *text = json_dumps(report, JSON_INDENT(2) | JSON_ENSURE_ASCII);
    json_decref(report);
    if (!text) {
        return bore_fail(error, BORE_OUT_OF_MEMORY, "Out of memory while writing the report.");
    }
    (void)puts(text);
    free(text);
    return true;
}
