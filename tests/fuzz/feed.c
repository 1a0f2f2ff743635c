#include "fuzz/feed.h"

#include "settings/row.h"

#include <float.h>
#include <math.h>
#include <string.h>

uint8_t feed_byte(feed *source) {
    if (source->left == 0) {
        return 0;
    }
    source->left--;
    return *source->bytes++;
}

size_t feed_below(feed *source, size_t count) {
    size_t low = feed_byte(source);
    return (count > 256 ? low + 256 * (size_t)feed_byte(source) : low) % count;
}

void feed_bytes(feed *source, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = feed_byte(source);
    }
}

float feed_float(feed *source, float usual) {
    static const float edges[] = {0,    1,    90,    180,   1e-40F,  FLT_MIN,  1e-20F, 1e-7F,
                                  1e3F, 1e6F, 1e12F, 2e19F, FLT_MAX, INFINITY, NAN};
    uint8_t choice = feed_byte(source);
    float sign = choice & 4 ? -1 : 1;
    float any;
    switch (choice % 4) {
    case 0:
        return usual * sign;
    case 1:
        return usual + sign * (float)feed_byte(source) / 128;
    case 2:
        return sign * edges[choice / 8 % BORE_COUNT_OF(edges)];
    default:
        feed_bytes(source, &any, sizeof any);
        return any;
    }
}

double feed_step_s(feed *source) {
    double step_s = feed_float(source, 1.0F / 60);
    return fabs(step_s) == FLT_MAX ? copysign(DBL_MAX, step_s) : step_s;
}

static int32_t feed_integer(feed *source) {
    int32_t value = feed_byte(source);
    if (value == UINT8_MAX) {
        feed_bytes(source, &value, sizeof value);
        return value;
    }
    return value % 12 - 2;
}

static size_t feed_change_count(feed *source) {
    return feed_below(source, 4);
}

static void change_float(feed *source, void *floats, size_t size) {
    char *at = (char *)floats + sizeof(float) * feed_below(source, size / sizeof(float));
    float value;
    memcpy(&value, at, sizeof value);
    value = feed_float(source, value);
    memcpy(at, &value, sizeof value);
}

void feed_floats(feed *source, void *floats, size_t size) {
    for (size_t left = feed_change_count(source); left > 0; left--) {
        change_float(source, floats, size);
    }
}

void feed_among(feed *source, float *const *floats, size_t count) {
    for (size_t left = feed_change_count(source); left > 0; left--) {
        change_float(source, floats[feed_below(source, count)], sizeof(float));
    }
}

static void change_row(feed *source, const bore_row *row, char *owner) {
    char *field = owner + row->offset;
    switch (row->type) {
    case BORE_ROW_GROUP:
        change_row(source, &row->table->rows[feed_below(source, row->table->row_count)], field);
        break;
    case BORE_ROW_LIST:
        if (row->allocated) { // Its entries are shared, and any more would be out of bounds.
            bore_list_put_count(row, owner,
                                (int32_t)feed_below(source, (size_t)bore_list_usable_count(row, owner) + 2) - 1);
        } else if (feed_byte(source) % 4 == 3) {
            bore_list_put_count(row, owner, feed_integer(source));
        } else {
            change_row(source, row->item, field + row->item->size * feed_below(source, bore_list_capacity(row)));
        }
        break;
    case BORE_ROW_JOINT:
        *(bore_joint *)field = bore_joint_at((int32_t)feed_below(source, 48) - 1);
        break;
    case BORE_ROW_STRING: // Of any length, even one that leaves no room for its 0.
        memset(field, 'a', feed_below(source, row->size + 1));
        break;
    case BORE_ROW_BOOL:
        *(bool *)field = feed_byte(source) & 1;
        break;
    case BORE_ROW_INT:
    case BORE_ROW_ENUM:
        memcpy(field, &(int32_t){feed_integer(source)}, sizeof(int32_t));
        break;
    case BORE_ROW_DOUBLE:
        *(double *)field = feed_step_s(source);
        break;
    default:
        change_float(source, field, row->size);
    }
}

void feed_settings(feed *source, const bore_table *table, void *settings) {
    for (size_t left = feed_change_count(source); left > 0; left--) {
        change_row(source, &table->rows[feed_below(source, table->row_count)], settings);
    }
}

void feed_gun_input(feed *source, bore_gun_input *input) {
    uint8_t buttons = feed_byte(source);
    input->trigger = buttons & 1;
    input->ads = buttons & 2;
    input->sprint = buttons & 4;
    input->airborne = buttons & 8;
    input->reload = buttons & 16;
    input->weapon = buttons & 32 ? feed_integer(source) : buttons >> 7;
    input->fire_mode = buttons & 64 ? feed_integer(source) : 0;
    input->speed_mps = feed_float(source, 0);
    if (buttons & 64) {
        uint8_t more = feed_byte(source);

        input->hold_breath = more & 1;

        input->crouched = more & 4;
        input->zoom_level = more & 8 ? feed_integer(source) : more >> 7;
    }
}

void feed_shooter_input(feed *source, bore_shooter_input *input) {
    feed_gun_input(source, &input->gun);
    if (input->gun.crouched) {
        bore_modifiers *changes = &input->modifiers;
        FEED_AMONG(source, &changes->rate, &changes->spread, &changes->recoil, &changes->sway, &changes->reload_time,
                   &changes->aim_time, &changes->zoom);
    }
    uint8_t switches = feed_byte(source);
    input->inspect = switches & 1;
    input->replace_target = switches & 2;
    input->replace_eye = switches & 4;
    input->has_locomotion = switches & 8;
    input->mirrored = switches & 16;
    input->wall_contact = switches & 32;
    input->replace_look = switches & 64;
    input->plant_feet = !(switches & 128);
    uint8_t choices = feed_byte(source);
    input->distant = choices & 1;
    input->sight = (int8_t)choices / 16;
    bore_camera_input *camera = &input->camera;
    bore_zoom_input *zoom = &input->zoom;
    bore_comfort *comfort = &input->comfort;
    FEED_AMONG(source, &camera->look_right, &camera->look_up, &camera->sensitivity_deg, &camera->kick_weight,
               &camera->trace_distance_m, XYZ(camera->position), &zoom->base_fov_deg, &zoom->viewmodel_fov_deg,
               &zoom->ads_sensitivity, &zoom->obstruction_ratio, &comfort->kick, &comfort->bob, &comfort->sway,
               &comfort->dip, &comfort->lag, XYZ(input->body.position), XYZ(input->body.forward), XYZ(input->body.up),
               XYZ(input->target), XYZ(input->eye), &input->landing_speed_mps, &input->aim_weight, &input->lock,
               &input->wall_distance_m, XYZ(input->wall_normal), XYZ(input->look_at), &input->lean,
               &input->layer_weight, &camera->flinch_deg.yaw, &camera->flinch_deg.pitch, &camera->shake_deg.pitch,
               &camera->roll_deg, XYZ(camera->up), &camera->free_aim, &camera->shoulder, &camera->boom_scale,
               &camera->boom_distance_m, XYZ(camera->to_character));
}

bool all_finite(const void *floats, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float value;
        memcpy(&value, (const char *)floats + at, sizeof value);
        if (!isfinite(value)) {
            return false;
        }
    }
    return true;
}
