// What the mannequin's file holds.
#include "mannequin.h"

#include "base/error.h"
#include "document.h"

void *bore_mannequin_glb(size_t *size, bore_error *error) {
    const gun_design *rifle = bore_figure_rifle();
    glb_writer writer = bore_figure_glb_begin();
    bore_figure_write_body(&writer);
    bore_figure_write_gun(&writer, rifle);
    bore_figure_write_clip(&writer, &(figure_clip){"Aim", 2, rifle, bore_figure_aim});
    void *file = bore_figure_glb_end(&writer, size);
    if (!file)
        bore_fail(error, BORE_OUT_OF_MEMORY, "There isn't enough memory to build the mannequin.");
    return file;
}
