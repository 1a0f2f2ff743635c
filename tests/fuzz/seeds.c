// Usage: write_fuzz_seeds FOLDER
// Writes the inputs that fuzzing starts from, made of the project's own data, to FOLDER/TARGET/NUMBER.
#include "aim/variety.h"
#include "boresight/boresight.h"
#include "fuzz/fuzz.h"
#include "fuzz/rifleman.h"

#include <meshoptimizer.h>
#include <sys/stat.h>

static const char *folder;
static char text[1 << 18];

static void add(const char *target, const void *bytes, size_t size) {
    static int count;
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, target);
    mkdir(path, 0777);
    snprintf(path, sizeof path, "%s/%s/%d", folder, target, count++);
    REQUIRE(size < sizeof text && bore_file_write(path, bytes, size, NULL));
}

/// As it is, and in UTF-16.
static void add_text(const char *target, const char *ascii) {
    add(target, ascii, strlen(ascii));
    char wide[1024] = "\xFF\xFE";
    for (size_t i = 0; ascii[i]; i++) {
        wide[2 + 2 * i] = ascii[i];
    }
    add(target, wide, 2 + 2 * strlen(ascii));
}

static void add_settings(void) {
    static bore_rig_file file;
    figure body = varied_figure(4);
    file = (bore_rig_file){.rig = body.def.rig, .mount_count = 1, .mounts = {body.def.mount}};
    add("settings", text, bore_rig_file_write(&file, text, sizeof text));
    figure_destroy(&body);
    for (int32_t i = 0; bore_weapon_built_in_name(i); i++) {
        bore_weapon_def weapon;
        REQUIRE(bore_weapon_built_in(&weapon, bore_weapon_built_in_name(i), NULL));
        add("settings", text, bore_weapon_write(&weapon, text, sizeof text));
    }
    add_text("settings", "{\"boresight\": 1, \"kind\": \"take\", \"duration_s\": 3, /* a */ \"keys\": [{\"at_s\": 2, "
                         "\"target\": [4, 2, 8], \"reload\": true}, // b\r\n{\"TARGET\": [0, \"1.5\", +1e1], },]}");
    add_text("settings", "{\"name\": \"\\u00e9\\ud83d\\ude00\\n\", \"spray\": {\"preset\": \"smg\"}, \"nome\": [{}]}");
    add_text("settings", "{\"kind\": \"rig\", \"mounts\": [{\"name\": \"a\", /* b */ \"solids\": [{}], \"stance\": "
                         "{\"joints\": [{\"joint\": \"c\", \"rotation\": [0, 0, 0, 1]}]}}, {\"d\": 1}]} // e");
    add_text("settings", "mounts[0].muzzle.position=0,0,0.4");
    add_text("settings", "spray.preset=smg");
    add_text("settings", "{\"kind\": \"pattern\", \"loop\": true, \"points_deg\": [[0, 0], [0.1, 0.6]]}");
    add_text("settings", "{\"kind\": \"rig\", \"arms\": [{\"upper\": \"a/b\", \"hand\": null}], \"mounts\": [{}]}");
}

static void add_csv(void) {
    bore_pattern pattern;
    REQUIRE(bore_pattern_preset(&pattern, "tight_shotgun", NULL));
    add("csv", text, bore_pattern_write_csv(&pattern, BORE_CSV_DELTAS, text, sizeof text));
    add_text("csv", "sep=;\r\nA title\r\n\r\nshot;\"Pitch (deg)\";yaw\r\n1;0,5;-1,25\r\n2;1e1;\"3\"\r\ntotal;1;2\r\n");
    add_text("csv", "Notes\n\nshot;\"Pitch (deg)\";yaw\n1;0,5;-1,25\n2;1e1;\"3\"\n");
    add_text("csv", "0\t0\n0.1\t0.6\n");
}

/// As it is, and in two parts.
static void add_glb(const uint8_t *glb, size_t size) {
    add("model", glb, size);
    uint32_t json_size;
    memcpy(&json_size, glb + 12, sizeof json_size);
    size_t length = (size_t)snprintf(text, sizeof text, "%.*s" BINARY_MARK, (int)json_size, (const char *)glb + 20);
    size_t binary_size = size > 28 + json_size ? size - 28 - json_size : 0;
    REQUIRE(length + binary_size < sizeof text);
    memcpy(text + length, glb + size - binary_size, binary_size);
    add("model", text, length + binary_size);
}

static void add_draft(draft model) {
    uint8_t glb[DRAFT_CAPACITY];
    size_t size = draft_finish(&model, glb);
    bore_error error = {0};
    bore_model_destroy(bore_model_read(glb, size, "A seed", NULL, &error));
    assert_string_equal(error.message, "");
    add_glb(glb, size);
}

static draft draft_packed(void) {
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    uint8_t packed[256];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, positions, 3, 3 * sizeof(float));
    draft model = draft_rig();
    snprintf(text, sizeof text,
             "{'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,'byteLength':%zu,'byteStride':12,'count':3,"
             "'mode':'ATTRIBUTES','filter':'EXPONENTIAL'}}",
             model.size, size);
    draft_view(&model, packed, size);
    draft_set(&model, "bufferViews/0", "extensions", text);
    draft_set(&model, "accessors/5", "sparse",
              "{'count':1,'indices':{'bufferView':3,'componentType':5123},'values':{'bufferView':2}}");
    draft_set(&model, "nodes/0", "matrix", "[1,0,0,0,0,1,0,0,0,0,-1,0,0,1,0,1]");
    draft_set(&model, "nodes/2", "extensions",
              "{'KHR_node_visibility':{'visible':false},'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0}}}");
    draft_set(&model, "meshes/0/primitives/0", "mode", "5");
    draft_set(&model, "meshes/0/primitives/0", "material", "0");
    draft_set(&model, "", "materials", "[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}]");
    draft_set(&model, "", "textures", "[{'source':0}]");
    draft_set(&model, "", "images", "[{'uri':'data:image/png;base64,AAAA'},{'uri':'a%20b.png'}]");
    draft_set(&model, "", "extensions", "{'VRMC_vrm':{'humanoid':{'humanBones':{'rightHand':{'node':1}}}}}");
    draft_set(&model, "animations/0/channels/0/target", "path", "'weights'");
    return model;
}

/// Two boxes, as strips: a barrel and a grip.
static draft draft_gun(void) {
    const bore_vec3 corners[2][2] = {{{-0.015F, 0.06F, -0.03F}, {0.015F, 0.1F, 0.18F}},
                                     {{-0.015F, -0.05F, -0.03F}, {0.015F, 0.06F, 0.02F}}};
    draft model = draft_of("'nodes':[{'mesh':0,'children':[1]},{'name':'sight_rear','translation':[0,0.1,0]}],"
                           "'meshes':[{'primitives':[{'attributes':{'POSITION':1},'indices':0,'mode':5},"
                           "{'attributes':{'POSITION':2},'indices':0,'mode':5}]}]");
    draft_accessor(&model, "SCALAR", 5121, BYTES_OF(uint8_t, 6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3));
    for (int box = 0; box < 2; box++) {
        bore_vec3 points[8];
        for (int i = 0; i < 8; i++) {
            points[i] = (bore_vec3){corners[box][i % 2].x, corners[box][i / 2 % 2].y, corners[box][i / 4].z};
        }
        draft_accessor(&model, "VEC3", 5126, points, sizeof points);
    }
    return model;
}

static void add_models(void) {
    add_draft(draft_rig());
    add_draft(draft_packed());
    add_draft(draft_rifleman(false));
    add_draft(draft_rifleman(true));
    draft avatar = draft_rifleman(false);
    draft_set(&avatar, "", "extensions",
              "{'VRM':{'humanoid':{'humanBones':[{'bone':'hips','node':1},{'bone':'leftThumbProximal','node':7}]}}}");
    add_draft(avatar);
    add_text("model", "{\"asset\":{\"version\":\"2.0\"},\"extras\":[\"\\n\\ud83d\\ude00\",-1.5E+3,true,null],"
                      "\"nodes\":[{\"rotation\":[0,0,0,1],\"scale\":[1,1,1]}],"
                      "\"buffers\":[{\"byteLength\":3,\"uri\":\"data:;base64,AAAA\"}]}");
    add_draft(draft_gun());
}

/// Mostly zeros, which are ordinary play.
static void add_scripts(const char *target) {
    dice source = {1};
    for (int i = 0; i < 48; i++) {
        uint8_t script[96] = {(uint8_t)i, (uint8_t)(i / 2)};
        for (size_t at = 2; at < sizeof script; at++) {
            script[at] = dice_below(&source, 8) ? 0 : (uint8_t)dice_bits(&source);
        }
        add(target, script, sizeof script);
    }
}

int main(int count, char **arguments) {
    REQUIRE(count == 2);
    folder = arguments[1];
    mkdir(folder, 0777);
    add_settings();
    add_csv();
    add_models();
    add_scripts("net");
    add_scripts("solver");
    return 0;
}
