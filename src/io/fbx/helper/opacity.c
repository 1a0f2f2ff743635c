// Decides how transparent a material is. Exporters disagree on which end of the scale is clear, so a material stays
// opaque unless its file is plain about it.
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "io/fbx/helper/scene.h"

static const double SOLID_FROM = 0.99;  // Short of 1 by rounding, and not worth sorting by depth.
static const double CLEAR_BELOW = 0.05; // As good as invisible.
static const double CLEAREST_GLASS = 0.1;

static const bore_fbx_record *own_property(const bore_fbx_object *material, const char *name) {
    return bore_fbx_find_named(bore_fbx_child(material->record, "Properties70"), name);
}

// The transparency is TransparentColor times TransparencyFactor. Maya leaves the factor at 1 and 3ds Max the colour at
// white, and both add the result as Opacity. Blender adds Opacity too, but its colour is the base colour. A factor
// that comes with no colour stands alone, unless it is Maya's 1.
double bore_fbx_stated_opacity(const bore_fbx_object *material) {
    double opacity = bore_fbx_number(own_property(material, "Opacity"), BORE_FBX_NUMBERS_AT);
    double factor = bore_fbx_scalar(material, "TransparencyFactor", 0);
    if (opacity < 1) {
        return opacity;
    }
    if (!own_property(material, "TransparentColor")) {
        return factor < 1 ? 1 - factor : 1;
    }
    double colour[3] = {0};
    bore_fbx_vector(material, "TransparentColor", colour);
    return isnan(opacity) ? 1 - factor * (colour[0] + colour[1] + colour[2]) / 3 : 1;
}

static bool is_small_letter(char letter) {
    return letter >= 'a' && letter <= 'z';
}

// "ScopeGlass" and "lens_01" have their words, and "fiberglass" and "glasses" don't.
static bool has_word(const char *name, const char *word) {
    size_t length = strlen(word);
    for (const char *at = name; *at; at++) {
        bool starts =
            at == name || !is_small_letter(bore_fold(at[-1])) || (is_small_letter(at[-1]) && !is_small_letter(at[0]));
        if (starts && strncasecmp(at, word, length) == 0 && !is_small_letter(at[length])) {
            return true;
        }
    }
    return false;
}

// Wholly clear is what an opaque material looks like from the other end of the scale, so it is believed only of glass.
// An alpha map on anything else cuts out hair or a grille, and blending would spoil the depth order of all the rest.
bore_fbx_cover bore_fbx_cover_of(const char *name, double stated_opacity, bool has_alpha_map) {
    bool is_glass = has_word(name, "glass") || has_word(name, "lens");
    if (stated_opacity >= CLEAR_BELOW && stated_opacity < SOLID_FROM) {
        return (bore_fbx_cover){stated_opacity, "BLEND"};
    }
    if (has_alpha_map) {
        return (bore_fbx_cover){1, is_glass ? "BLEND" : "MASK"};
    }
    bool is_clear = is_glass && stated_opacity >= 0 && stated_opacity < CLEAR_BELOW;
    return is_clear ? (bore_fbx_cover){CLEAREST_GLASS, "BLEND"} : (bore_fbx_cover){1, NULL};
}
