#include "fuzz/rifleman.h"

#include "support/figure.h"

draft draft_rifleman(bool is_viewmodel) {
    figure body = figure_rifleman((figure_options){.carry = is_viewmodel ? AS_VIEWMODEL : IN_HAND});
    draft model = draft_rig();
    draft_set(&model, "", "scenes", NULL);
    draft_set(&model, "", "scene", NULL);
    draft_set(&model, "", "nodes", "[]");
    json_t *nodes = find(model.root, "nodes");
    for (int32_t i = 0; i < body.joint_count; i++) {
        bore_vec3 at = body.animated.joints[i].translation;
        json_array_append_new(nodes, json_pack("{sss[fff]s[]}", "name", bore_skeleton_name(body.skeleton, i),
                                               "translation", at.x, at.y, at.z, "children"));
    }
    for (int32_t i = 0; i < body.joint_count; i++) {
        json_t *parent = json_array_get(nodes, (size_t)bore_skeleton_parent(body.skeleton, i));
        json_array_append_new(json_object_get(parent, "children"), json_integer(i));
    }
    json_object_set_new(json_array_get(nodes, (size_t)figure_index(&body, "gun")), "mesh", json_integer(0));
    json_array_append_new(nodes, parse("{'mesh':0,'skin':0}"));
    draft_floats(&model, "VEC4", 0, 0, 0, 1, 0, 0.6F, 0, 0.8F);
    json_t *samplers = find(model.root, "animations/0/samplers");
    json_array_append_new(samplers, json_pack("{sOsI}", "input", find(samplers, "0/input"), "output",
                                              (json_int_t)json_array_size(find(model.root, "accessors")) - 1));
    for (int32_t i = 0; i < body.joint_count; i += 2) {
        json_array_append_new(find(model.root, "animations/0/channels"),
                              json_pack("{sis{siss}}", "sampler", 1, "target", "node", i, "path", "rotation"));
    }
    figure_destroy(&body);
    return model;
}
