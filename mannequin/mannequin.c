// What the mannequin's files hold.
#include "mannequin.h"

#include "base/memory.h"
#include "document.h"
#include "failure.h"
#include "keys.h"
#include "perform.h"

#include <stdio.h>
#include <string.h>

// A new gun goes last, so that the nodes and clips that saved rigs refer to keep their indices.
static const struct {
    const gun_design *(*design)(void);
    const gun_manner *(*manner)(void);
} guns[GUN_COUNT] = {
    {bore_figure_rifle, bore_figure_rifle_manner},
    {bore_figure_shotgun, bore_figure_shotgun_manner},
    {bore_figure_pistol, bore_figure_pistol_manner},
    {bore_figure_sniper, bore_figure_sniper_manner},
};

static glb_writer begin_file(const char *scene) {
    glb_writer writer = bore_figure_glb_begin();
    bore_figure_write_scene(&writer, scene);
    return writer;
}

static void *end_file(glb_writer *writer, size_t *size, bore_error *error) {
    void *file = bore_figure_glb_end(writer, size);
    if (!file) {
        fail_with(error, BORE_OUT_OF_MEMORY, "There isn't enough memory to build the mannequin.");
    }
    return file;
}

static void write_motion(clip_writer *clips, const char *name, int gun, const figure_hold *hold,
                         const gun_motion *motion) {
    figure_performance act = {guns[gun].design(), hold, guns[gun].manner(), motion};
    float duration_s = (float)bore_figure_motion_frames(motion) / MOTION_FRAMES_PER_SECOND;
    bore_figure_write_clip(clips, &(figure_clip){name, duration_s, gun, &act, bore_figure_perform});
}

static void write_motions(clip_writer *clips, int gun, const figure_hold *hold) {
    const gun_manner *manner = guns[gun].manner();
    for (int i = 0; bore_figure_motion(manner, i); i++) {
        char name[BORE_NAME_SIZE];
        snprintf(name, sizeof name, "%s|%s", manner->name, bore_figure_motion(manner, i)->name);
        write_motion(clips, name, gun, hold, bore_figure_motion(manner, i));
    }
}

void *bore_mannequin_glb(size_t *size, bore_error *error) {
    figure_hold holds[GUN_COUNT];
    for (int gun = 0; gun < GUN_COUNT; gun++) {
        if (!bore_figure_hold(&holds[gun], guns[gun].design(), error)) {
            return NULL;
        }
    }
    glb_writer writer = begin_file("mannequin");
    bore_figure_write_body(&writer);
    int nodes[GUN_COUNT];
    for (int gun = 0; gun < GUN_COUNT; gun++) {
        nodes[gun] =
            bore_figure_write_gun(&writer, guns[gun].design(), holds[gun].hand, holds[gun].gun_in_hand, gun > 0);
    }
    clip_writer clips = bore_figure_begin_clips(&writer, nodes);
    bore_figure_write_clip(&clips, &(figure_clip){"Aim", 2, 0, &holds[0].stance, bore_figure_stand});
    for (int gun = 0; gun < GUN_COUNT; gun++) {
        write_motions(&clips, gun, &holds[gun]);
    }
    return end_file(&writer, size, error);
}

void *bore_mannequin_unarmed_glb(size_t *size, bore_error *error) {
    glb_writer writer = begin_file("mannequin");
    bore_figure_write_body(&writer);
    return end_file(&writer, size, error);
}

void *bore_mannequin_walker_glb(size_t *size, bore_error *error) {
    static const char *const names[] = {"Stand-loop", "Walk-loop", "Run-loop"}; // For the rifle's first motions.
    figure_hold hold;
    if (!bore_figure_hold(&hold, guns[0].design(), error)) {
        return NULL;
    }
    glb_writer writer = begin_file("mannequin");
    bore_figure_write_body(&writer);
    clip_writer clips = bore_figure_begin_clips(&writer, NULL);
    for (int i = 0; i < (int)BORE_COUNT_OF(names); i++) {
        write_motion(&clips, names[i], 0, &hold, bore_figure_motion(guns[0].manner(), i));
    }
    return end_file(&writer, size, error);
}

const char *bore_mannequin_gun_name(int32_t index) {
    return (size_t)index < BORE_COUNT_OF(guns) ? guns[index].design()->name : NULL;
}

static const gun_design *find_gun(const char *name, bore_error *error) {
    char names[64] = "";
    for (size_t i = 0; i < BORE_COUNT_OF(guns); i++) {
        const gun_design *gun = guns[i].design();
        if (strcmp(gun->name, name) == 0) {
            return gun;
        }
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i > 0 ? ", " : "", gun->name);
    }
    char message[sizeof error->message];
    snprintf(message, sizeof message, "There is no built-in gun named \"%.200s\". Choose one of: %s.", name, names);
    fail_with(error, BORE_NOT_FOUND, message);
    return NULL;
}

void *bore_mannequin_gun_glb(const char *name, size_t *size, bore_error *error) {
    const gun_design *gun = find_gun(name, error);
    if (!gun) {
        return NULL;
    }
    glb_writer writer = begin_file(gun->name);
    bore_figure_write_gun(&writer, gun, NO_PARENT, rigid_at(vec3_zero()), false);
    return end_file(&writer, size, error);
}
