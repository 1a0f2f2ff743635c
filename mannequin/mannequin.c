// What the mannequin's files hold.
#include "mannequin.h"

#include "base/error.h"
#include "base/memory.h"
#include "document.h"
#include "hold.h"

#include <stdio.h>
#include <string.h>

static const gun_design *(*const guns[])(void) = {bore_figure_rifle, bore_figure_shotgun, bore_figure_pistol};

static glb_writer begin_file(const char *scene) {
    glb_writer writer = bore_figure_glb_begin();
    bore_figure_write_scene(&writer, scene);
    return writer;
}

static void *end_file(glb_writer *writer, size_t *size, bore_error *error) {
    void *file = bore_figure_glb_end(writer, size);
    if (!file)
        bore_fail(error, BORE_OUT_OF_MEMORY, "There isn't enough memory to build the mannequin.");
    return file;
}

void *bore_mannequin_glb(size_t *size, bore_error *error) {
    const gun_design *rifle = bore_figure_rifle();
    figure_hold hold;
    if (!bore_figure_hold(&hold, rifle, error))
        return NULL;
    glb_writer writer = begin_file("mannequin");
    bore_figure_write_body(&writer);
    bore_figure_write_gun(&writer, rifle, hold.hand, hold.gun_in_hand);
    bore_figure_write_clip(&writer, &(figure_clip){"Aim", 2, &hold.stance, bore_figure_stand});
    return end_file(&writer, size, error);
}

void *bore_mannequin_unarmed_glb(size_t *size, bore_error *error) {
    glb_writer writer = begin_file("mannequin");
    bore_figure_write_body(&writer);
    return end_file(&writer, size, error);
}

const char *bore_mannequin_gun_name(int32_t index) {
    return (size_t)index < BORE_COUNT_OF(guns) ? guns[index]()->name : NULL;
}

static const gun_design *find_gun(const char *name, bore_error *error) {
    char names[64] = "";
    for (size_t i = 0; i < BORE_COUNT_OF(guns); i++) {
        const gun_design *gun = guns[i]();
        if (strcmp(gun->name, name) == 0)
            return gun;
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i > 0 ? ", " : "", gun->name);
    }
    bore_fail(error, BORE_NOT_FOUND, "There is no built-in gun named \"%s\". Choose one of: %s.", name, names);
    return NULL;
}

void *bore_mannequin_gun_glb(const char *name, size_t *size, bore_error *error) {
    const gun_design *gun = find_gun(name, error);
    if (!gun)
        return NULL;
    glb_writer writer = begin_file(gun->name);
    bore_figure_write_gun(&writer, gun, NO_PARENT, rigid_at(vec3_zero()));
    return end_file(&writer, size, error);
}
