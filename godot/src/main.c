// The extension's one exported function, which registers its classes.
#include "classes/settings.h"
#include "classes/solvers.h"
#include "godot_records.h"

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

EXPORTED bool boresight_godot_start(gd_lookup lookup, void *library, gd_initialization *initialization);

static void get_version(const gd_call *call) {
    gd_return_text(call, bore_version());
}

static const gd_method library_methods[] = {
    {.name = "get_version", .run = get_version, .returns = {.type = GD_STRING}},
    {0},
};

/// Holds the library's constants.
static const gd_class library_class = {.name = "Boresight", .size = sizeof(gd_instance), .methods = library_methods};

static const gd_class *const classes[] = {
    &library_class, &settings_class,   &model_class,          &pose_class,
    &outfit_class,  &aim_solver_class, &shooter_solver_class, &gaze_solver_class,
};
enum {
    CLASS_COUNT = sizeof classes / sizeof(const gd_class *)
};

static bool is_registered;

static void register_constant(const record_constant *constant) {
    gd_name names[] = {gd_new_name(library_class.name), gd_new_name(constant->enum_name), gd_new_name(constant->name)};
    gd.classdb_register_extension_class_integer_constant(gd.library, &names[0], &names[1], &names[2], constant->value,
                                                         constant->is_flag);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        gd.destroy_name(&names[i]);
    }
}

static void register_classes(void) {
    for (const record_class *const *each = record_classes; *each; each++) {
        record_register(*each);
    }
    for (int i = 0; i < CLASS_COUNT; i++) {
        gd_register_class(classes[i]);
    }
    for (const record_constant *constant = record_constants; constant->name; constant++) {
        register_constant(constant);
    }
}

static void load_help(void) {
    for (const record_class *const *each = record_classes; *each; each++) {
        gd.editor_help_load_xml_from_utf8_chars((*each)->help);
    }
    gd.editor_help_load_xml_from_utf8_chars(record_constants_help);
}

static void initialize(void *user, gd_level level) {
    (void)user;
    if (level == GD_LEVEL_SCENE) {
        is_registered = gd_load_engine_methods();
        if (is_registered) {
            register_classes();
        } else {
            gd_complain("initialize", "This build of Godot lacks the 3D nodes that Boresight needs.");
        }
    } else if (level == GD_LEVEL_EDITOR && is_registered) {
        load_help();
    }
}

static void deinitialize(void *user, gd_level level) {
    (void)user;
    if (level != GD_LEVEL_SCENE || !is_registered) {
        return;
    }
    for (int i = 0; i < CLASS_COUNT; i++) {
        gd_unregister_class(classes[i]);
    }
    for (const record_class *const *each = record_classes; *each; each++) {
        gd_unregister_class(&(*each)->described);
    }
    is_registered = false;
}

bool boresight_godot_start(gd_lookup lookup, void *library, gd_initialization *initialization) {
    *initialization = (gd_initialization){GD_LEVEL_SCENE, NULL, initialize, deinitialize};
    return gd_load_entry_points(lookup, library);
}
