// What retargeting refuses, and how it reads the names of files and joints.
#include "boresight/retarget.h"
#include "support/test.h"

#include <stdio.h>

enum {
    MOST_JOINTS = 40,
};

static const float TIMES_S[] = {0, 1};
static const float TURN[] = {0, 0, 0, 1, 0, 0.6F, 0, 0.8F};
static const char *const TRUNK[] = {"Hips", "Spine", "Neck", "Head"};

/// Each other joint is 0.2 m above its parent.
static bore_skeleton *chain_with_second_at(const char *const *names, int32_t count, float height_m) {
    int32_t parents[MOST_JOINTS];
    bore_transform rest[MOST_JOINTS];
    for (int32_t i = 0; i < count; i++) {
        parents[i] = i - 1;
        rest[i] = (bore_transform){{0, i == 1 ? height_m : 0.2F, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    }
    bore_skeleton_def def = bore_default_skeleton_def();
    def.joint_count = count;
    def.parents = parents;
    def.names = names;
    def.rest_pose = rest;
    bore_skeleton *skeleton = bore_skeleton_create(&def, NULL);
    assert_non_null(skeleton);
    return skeleton;
}

static bore_skeleton *chain_of(const char *const *names, int32_t count) {
    return chain_with_second_at(names, count, 0.2F);
}

typedef struct job {
    bore_skeleton *character, *source;
    bore_clip *clip;
    bore_retarget_def def;
} job;

static void set_clip(job *self, bore_track track, int32_t joint_count) {
    bore_clip_def def = {.name = "Take 001", .joint_count = joint_count, .track_count = 1, .tracks = &track};
    bore_clip_destroy(self->clip);
    self->clip = bore_clip_create(&def, NULL);
    assert_non_null(self->clip);
}

/// The clip turns the second joint.
static void open_job(job *self, const char *const *own, const char *const *source, int32_t count) {
    *self = (job){chain_of(own, count), chain_of(source, count), NULL, bore_default_retarget_def()};
    set_clip(self, (bore_track){1, BORE_CHANNEL_ROTATION, BORE_INTERPOLATE_LINEAR, 2, TIMES_S, TURN}, count);
    self->def.character = self->character;
    self->def.source = self->source;
    self->def.clip_count = 1;
    self->def.clips = (const bore_clip *const *)&self->clip;
}

static void close_job(job *self) {
    bore_clip_destroy(self->clip);
    bore_skeleton_destroy(self->character);
    bore_skeleton_destroy(self->source);
}

static void assert_fails(const bore_retarget_def *def, bore_status status, const char *words) {
    bore_clip *clip = NULL;
    bore_error error = {0};
    assert_false(bore_retarget_clips(def, &clip, &error));
    assert_null(clip);
    assert_int_equal(error.status, status);
    assert_contains(error.message, words);
}

static void assert_turns_second_joint(const job *self, const char *clip_name) {
    bore_clip *clip = NULL;
    bore_error error = {0};
    bore_retarget_clips(&self->def, &clip, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(bore_clip_name(clip), clip_name);
    assert_int_equal(bore_clip_track_count(clip), 1);
    assert_int_equal(bore_clip_track(clip, 0)->joint, 1);
    bore_clip_destroy(clip);
}

TEST(an_incomplete_definition_is_refused) {
    job self;
    open_job(&self, TRUNK, TRUNK, 4);
    bore_retarget_def defs[] = {self.def, self.def, self.def, self.def, self.def, self.def};
    defs[0].character = NULL;
    defs[1].source = NULL;
    defs[2].clip_count = -1;
    defs[3].taken_count = -1;
    defs[4].clips = NULL;
    defs[5].taken_count = 1;
    for (size_t i = 0; i < sizeof defs / sizeof *defs; i++) {
        assert_fails(&defs[i], BORE_INVALID, "both skeletons");
    }
    assert_fails(NULL, BORE_INVALID, "both skeletons");
    assert_false(bore_retarget_clips(&self.def, NULL, NULL));
    close_job(&self);
}

TEST(a_clip_for_more_joints_than_its_file_has_is_refused) {
    job self;
    open_job(&self, TRUNK, TRUNK, 4);
    set_clip(&self, (bore_track){8, BORE_CHANNEL_ROTATION, BORE_INTERPOLATE_LINEAR, 2, TIMES_S, TURN}, 9);
    assert_fails(&self.def, BORE_INVALID, "joints");
    close_job(&self);
}

TEST(a_stock_name_gives_way_to_the_stem_of_any_path) {
    static const char *const cases[][2] = {
        {"C:\\clips\\Walk.fbx", "Walk"}, {"v1.2/Walk", "Walk"}, {"clips/.walk", ".walk"}, {"", "Take 001"}};
    job self;
    open_job(&self, TRUNK, TRUNK, 4);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        self.def.file_name = cases[i][0];
        assert_turns_second_joint(&self, cases[i][1]);
    }
    self.def.taken_names = (const char *const[]){NULL, "take 001"};
    self.def.taken_count = 2;
    assert_turns_second_joint(&self, "Take 001 2");
    close_job(&self);
}

TEST(joints_pair_through_serials_and_in_any_script) {
    static const char *const own[] = {"Hips", "\xE8\x83\xB8", "Neck", "Head", "7"};
    static const char *const source[] = {"Hips.001", "\xE8\x83\xB8.002", "Neck.003", "{Head}.004", "7"};
    job self;
    open_job(&self, own, source, 5);
    assert_turns_second_joint(&self, "Take 001");
    close_job(&self);
}

TEST(a_skeleton_that_shares_only_its_hips_is_another_and_long_lists_are_cut) {
    char texts[2][MOST_JOINTS][16];
    const char *names[2][MOST_JOINTS] = {{"Hips"}, {"Hips"}};
    for (int side = 0; side < 2; side++) {
        for (int i = 1; i < MOST_JOINTS; i++) {
            snprintf(texts[side][i], sizeof texts[side][i], "%c%c%s", 'a' + i % 20, 'a' + i / 20,
                     side ? "zzzzzzzz" : "qqqqqqqq");
            names[side][i] = texts[side][i];
        }
    }
    job self;
    open_job(&self, names[0], names[1], MOST_JOINTS);
    assert_fails(&self.def, BORE_INVALID, "another skeleton");
    assert_fails(&self.def, BORE_INVALID, " more.");
    close_job(&self);
}

TEST(a_stretch_plays_only_on_the_build_that_it_was_made_for) {
    static const float stretch[] = {0, 0.2F, 0, 0, 0.3F, 0};
    job self;
    open_job(&self, TRUNK, TRUNK, 4);
    set_clip(&self, (bore_track){2, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_LINEAR, 2, TIMES_S, stretch}, 4);
    bore_clip *clip = NULL;
    assert_true(bore_retarget_clips(&self.def, &clip, NULL));
    assert_int_equal(bore_clip_track_count(clip), 1);
    assert_near(bore_clip_track(clip, 0)->values[4], 0.3, 1e-6);
    bore_clip_destroy(clip);

    bore_skeleton *long_backed = chain_with_second_at(TRUNK, 4, 0.3F);
    self.def.character = long_backed;
    assert_fails(&self.def, BORE_NOT_FOUND, "no clip that moves");
    bore_skeleton_destroy(long_backed);
    close_job(&self);
}

// A track that the file lacks would pin that channel, where the clip is played over another.
TEST(a_top_joint_of_another_name_adds_no_track) {
    static const char *const own[] = {"RootNode", "Hips", "Spine", "Neck", "Head"};
    static const char *const source[] = {"Root", "Hips", "Spine", "Neck", "Head"};
    static const float walk[] = {0, 0.2F, 0, 0, 0.2F, 1};
    job self;
    open_job(&self, own, source, 5);
    assert_turns_second_joint(&self, "Take 001");

    set_clip(&self, (bore_track){0, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_LINEAR, 2, TIMES_S, walk}, 5);
    bore_clip *clip = NULL;
    assert_true(bore_retarget_clips(&self.def, &clip, NULL));
    assert_int_equal(bore_clip_track_count(clip), 1);
    const bore_track *track = bore_clip_track(clip, 0);
    assert_int_equal(track->joint, 1);
    assert_int_equal(track->channel, BORE_CHANNEL_TRANSLATION);
    assert_near(track->values[3 * track->key_count - 1], 1, 1e-6);
    bore_clip_destroy(clip);
    close_job(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_incomplete_definition_is_refused),
        cmocka_unit_test(a_clip_for_more_joints_than_its_file_has_is_refused),
        cmocka_unit_test(a_stock_name_gives_way_to_the_stem_of_any_path),
        cmocka_unit_test(joints_pair_through_serials_and_in_any_script),
        cmocka_unit_test(a_skeleton_that_shares_only_its_hips_is_another_and_long_lists_are_cut),
        cmocka_unit_test(a_stretch_plays_only_on_the_build_that_it_was_made_for),
        cmocka_unit_test(a_top_joint_of_another_name_adds_no_track),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
