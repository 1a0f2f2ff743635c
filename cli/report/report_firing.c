// The reports of `fire`.
#include "cli/report/report_firing.h"

#include "cli/base/memory.h"
#include "cli/base/terminal.h"
#include "cli/settings/weapon_figures.h"

#include <inttypes.h>
#include <stdio.h>

phrase phrase_loadout(const firing *fired) {
    phrase made = {""};
    for (int32_t i = 0; bore_gun_weapon(fired->plan.gun, i); i++) {
        text_append(made.text, sizeof made.text, "%s%s", i > 0 ? ", " : "",
                    weapon_name(bore_gun_weapon(fired->plan.gun, i)));
    }
    return made;
}

phrase phrase_run(const firing *fired) {
    const firing_plan *plan = &fired->plan;
    return phrase_of("%s %g s: %d frame%s at %g a second, with seed %" PRIu64,
                     plan->take ? "A take of" : "The trigger held for", plan->duration_s, fired->frame_count,
                     plural(fired->frame_count), plan->fps, plan->seed);
}

phrase phrase_cones(const firing *fired) {
    if (fired->shot_count == 0) {
        return phrase_of("none");
    }
    return fired->narrowest_cone_deg < fired->widest_cone_deg
               ? phrase_of("%.3g° to %.3g°", fired->narrowest_cone_deg, fired->widest_cone_deg)
               : phrase_of("%.3g°", fired->widest_cone_deg);
}

static void print_shots(const firing *fired) {
    const bore_gun_event *first = firing_next_shot(fired, NULL), *last = first;
    if (!first) {
        print_field("Shots", "none");
        return;
    }
    for (const bore_gun_event *shot = first; shot; shot = firing_next_shot(fired, shot)) {
        last = shot;
    }
    phrase pellets =
        fired->pellet_count > fired->shot_count ? phrase_of(" (%d pellets)", fired->pellet_count) : (phrase){""};
    phrase times = first == last ? phrase_of("at %g s", first->time_s)
                                 : phrase_of("from %g s to %g s", first->time_s, last->time_s);
    print_field("Shots", "%d%s, %s", fired->shot_count, pellets.text, times.text);
    print_field("Cone", "%s", phrase_cones(fired).text);
}

static void print_ammunition(const firing *fired) {
    const firing_frame *last = &fired->frames[fired->frame_count - 1];
    const bore_weapon_def *weapon = bore_gun_weapon(fired->plan.gun, last->weapon);
    if (weapon && weapon->magazine.size > 0) {
        phrase reserve = last->reserve == BORE_ENDLESS ? (phrase){""} : phrase_of(" and %d in reserve", last->reserve);
        print_field("Ammunition", "%d of %d left%s, after %d reload%s", last->ammo, weapon->magazine.size, reserve.text,
                    fired->reload_count, plural(fired->reload_count));
    }
    if (fired->dry_fire_count > 0) {
        print_field("Dry fire", "%d time%s", fired->dry_fire_count, plural(fired->dry_fire_count));
    }
}

void print_firing(const firing *fired) {
    print_field("Weapon", "%s", phrase_loadout(fired).text);
    print_field("Input", "%s", phrase_run(fired).text);
    print_shots(fired);
    if (fired->frame_count > 0) {
        print_ammunition(fired);
    }
    bore_trigger trigger = bore_gun_weapon(fired->plan.gun, 0)->fire_modes[0].trigger;
    if (!fired->plan.take && trigger != BORE_TRIGGER_AUTO) {
        print_field("Note", "This weapon %s. A take (--take) can tap the trigger.",
                    trigger == BORE_TRIGGER_CHARGE ? "fires when the trigger is let go"
                                                   : "needs a new press to fire again");
    }
}

static void add_floats(buffer *line, const float *values, size_t count, const char *separator) {
    for (size_t i = 0; i < count; i++) {
        buffer_add(line, "%s", i > 0 ? separator : "");
        buffer_add_float(line, values[i]);
    }
}

static void add_member(buffer *line, const char *key, float value) {
    buffer_add(line, ", \"%s\": ", key);
    buffer_add_float(line, value);
}

static void add_turn(buffer *line, const char *key, bore_angles turn) {
    buffer_add(line, ", \"%s\": [", key);
    add_floats(line, (float[]){turn.yaw, turn.pitch}, 2, ", ");
    buffer_add(line, "]");
}

static void add_truth(buffer *line, const char *key, bool value) {
    buffer_add(line, ", \"%s\": %s", key, value ? "true" : "false");
}

/// Starts an object in a list, with its time.
static void begin_entry(buffer *line, bool is_first, double time_s) {
    buffer_add(line, "%s\n    {\"time_s\": ", is_first ? "" : ",");
    buffer_add_double(line, time_s);
}

static void flush(buffer *line) {
    (void)fwrite(buffer_text(line), 1, line->length, stdout);
    line->length = 0;
}

static void add_shot(buffer *line, const bore_gun *gun, const bore_gun_event *event) {
    const bore_shot *shot = &event->shot;
    buffer_add(line, ", \"weapon\": %d, \"fire_mode\": %d, \"burst_count\": %d", shot->weapon, shot->fire_mode,
               shot->burst_count);
    add_member(line, "cone_deg", shot->cone_deg);
    add_turn(line, "spray_deg", shot->spray_deg);
    add_turn(line, "sway_deg", event->sway_deg);
    add_member(line, "charge", shot->charge);
    buffer_add(line, ", \"pellets\": [");
    for (int32_t i = 0; i < shot->pellets; i++) {
        bore_offset pellet = bore_gun_pellet(gun, shot, i);
        buffer_add(line, "%s[", i > 0 ? ", " : "");
        add_floats(line, (float[]){pellet.forward, pellet.right, pellet.up}, 3, ", ");
        buffer_add(line, "]");
    }
    buffer_add(line, "]}");
}

static void add_frame(buffer *line, const firing_frame *frame) {
    static const char *const actions[] = {
        [BORE_GUN_READY] = "ready",
        [BORE_GUN_EQUIPPING] = "equipping",
        [BORE_GUN_HOLSTERING] = "holstering",
        [BORE_GUN_RELOADING] = "reloading",
        [BORE_GUN_RELOADING_EMPTY] = "reloading_empty",
        [BORE_GUN_CYCLING] = "cycling",
        [BORE_GUN_CHARGING] = "charging",
    };
    phrase reserve = frame->reserve == BORE_ENDLESS ? phrase_of("null") : phrase_of("%d", frame->reserve);
    buffer_add(line, ", \"weapon\": %d, \"action\": \"%s\", \"ammo\": %d, \"reserve\": %s", frame->weapon,
               actions[frame->action], frame->ammo, reserve.text);
    add_member(line, "cone_deg", frame->cone_deg);
    add_member(line, "ads_alpha", frame->ads_alpha);
    add_member(line, "fov_deg", frame->fov_deg);
    add_member(line, "bloom", frame->bloom);
    add_member(line, "reticle", frame->reticle);
    add_turn(line, "spray_deg", frame->spray_deg);
    add_turn(line, "sway_deg", frame->sway_deg);
    add_member(line, "breath", frame->breath);
    add_member(line, "charge", frame->charge);
    add_truth(line, "sprinting", frame->sprinting);
    add_truth(line, "scoped", frame->scoped);
    buffer_add(line, ", \"animation\": {\"state\": \"%s\"", bore_slot_name(frame->state));
    add_truth(line, "playing", frame->playing);
    add_truth(line, "finished", frame->finished);
    add_truth(line, "busy", frame->busy);
    buffer_add(line, "}}");
}

static void print_events(buffer *line, const firing *fired) {
    static const char *const types[] = {
        [BORE_GUN_SHOT] = "shot",
        [BORE_GUN_DRY_FIRE] = "dry_fire",
        [BORE_GUN_RELOAD_START] = "reload_start",
        [BORE_GUN_RELOAD_COMMIT] = "reload_commit",
        [BORE_GUN_RELOAD_CANCEL] = "reload_cancel",
        [BORE_GUN_SWAP] = "swap",
        [BORE_GUN_CYCLE_START] = "cycle_start",
        [BORE_GUN_CYCLE_END] = "cycle_end",
    };
    for (int32_t i = 0; i < fired->event_count; i++) {
        const bore_gun_event *event = &fired->events[i];
        begin_entry(line, i == 0, event->time_s);
        buffer_add(line, ", \"id\": %" PRIu32 ", \"type\": \"%s\", \"weapon\": %d}", event->id, types[event->type],
                   event->weapon);
        flush(line);
    }
}

bool print_firing_json(const firing *fired, bore_error *error) {
    buffer line = {0};
    // The seed is a string, as many readers round a number past 2^53.
    buffer_add(&line, "{\n  \"seed\": \"%" PRIu64 "\",\n  \"fps\": ", fired->plan.seed);
    buffer_add_double(&line, fired->plan.fps);
    buffer_add(&line, ",\n  \"duration_s\": ");
    buffer_add_double(&line, fired->plan.duration_s);
    buffer_add(&line, ",\n  \"shots\": [");
    const bore_gun_event *first = firing_next_shot(fired, NULL);
    for (const bore_gun_event *shot = first; shot; shot = firing_next_shot(fired, shot)) {
        begin_entry(&line, shot == first, shot->time_s);
        add_shot(&line, fired->plan.gun, shot);
        flush(&line);
    }
    buffer_add(&line, "\n  ],\n  \"events\": [");
    print_events(&line, fired);
    buffer_add(&line, "\n  ],\n  \"frames\": [");
    for (int32_t i = 0; i < fired->frame_count; i++) {
        begin_entry(&line, i == 0, fired->frames[i].time_s);
        add_frame(&line, &fired->frames[i]);
        flush(&line);
    }
    buffer_add(&line, "\n  ]\n}\n");
    flush(&line);
    bool complete = buffer_check(&line, error);
    buffer_free(&line);
    return complete;
}

static bool can_charge(const bore_gun *gun) {
    bool can = false;
    for (int32_t i = 0; bore_gun_weapon(gun, i); i++) {
        const bore_weapon_def *weapon = bore_gun_weapon(gun, i);
        for (int32_t mode = 0; mode < weapon->fire_mode_count; mode++) {
            can = can || weapon->fire_modes[mode].trigger == BORE_TRIGGER_CHARGE;
        }
    }
    return can;
}

void write_firing_csv(buffer *csv, const firing *fired) {
    bool has_charge = can_charge(fired->plan.gun);
    buffer_add(csv,
               "time_s,shot,pellet,weapon,fire_mode,burst_count,cone_deg,spray_yaw_deg,spray_pitch_deg,yaw_deg,"
               "pitch_deg,forward,right,up%s\n",
               has_charge ? ",charge" : "");
    for (const bore_gun_event *event = NULL; (event = firing_next_shot(fired, event));) {
        const bore_shot *shot = &event->shot;
        for (int32_t i = 0; i < shot->pellets; i++) {
            bore_offset pellet = bore_gun_pellet(fired->plan.gun, shot, i);
            bore_spray_point hit = direction_angles(pellet);
            float figures[] = {shot->cone_deg, shot->spray_deg.yaw, shot->spray_deg.pitch,
                               hit.yaw,        hit.pitch,           pellet.forward,
                               pellet.right,   pellet.up,           shot->charge};
            buffer_add_double(csv, event->time_s);
            buffer_add(csv, ",%" PRIu32 ",%d,%d,%d,%d,", shot->index, i, shot->weapon, shot->fire_mode,
                       shot->burst_count);
            add_floats(csv, figures, COUNT_OF(figures) - !has_charge, ",");
            buffer_add(csv, "\n");
        }
    }
}
