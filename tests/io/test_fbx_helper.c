// The helper program serves any host, takes nothing of the host's with it, and is named where it can't run.
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/draft.h"

enum {
    THREADS = 4,
    LOADS_PER_THREAD = 3,
};

static void use_helper(const char *path) {
    assert_int_equal(setenv("BORESIGHT_FBX_HELPER", path, 1), 0);
}

static void use_script(const char *script) {
    put_file("helper.sh", script, strlen(script));
    assert_int_equal(chmod("helper.sh", S_IRWXU), 0);
    use_helper("./helper.sh");
}

static bool loads(void) {
    bore_model *model = bore_model_load(MODEL, NULL, NULL);
    bool has_hips = model && strcmp(bore_skeleton_name(bore_model_skeleton(model), 1), "Hips") == 0;
    bore_model_destroy(model);
    return has_hips;
}

static void *load_several(void *count) {
    for (int i = 0; i < LOADS_PER_THREAD; i++) {
        *(int *)count += loads();
    }
    return NULL;
}

static int lowest_free_descriptor(void) {
    int file = open("/dev/null", O_RDONLY);
    close(file);
    return file;
}

TEST(threads_load_at_once_and_leave_no_process_or_descriptor) {
    use_helper(HELPER);
    const int free_before = lowest_free_descriptor();
    pthread_t threads[THREADS];
    int counts[THREADS] = {0};
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, load_several, &counts[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(counts[i], LOADS_PER_THREAD);
    }
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(lowest_free_descriptor(), free_before);
}

TEST(a_host_may_have_no_standard_input_and_reap_its_own_children) {
    use_helper(HELPER);
    int input = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    signal(SIGCHLD, SIG_IGN);
    bool loaded = loads();
    signal(SIGCHLD, SIG_DFL);
    dup2(input, STDIN_FILENO);
    close(input);
    assert_true(loaded);
}

TEST(the_helper_inherits_no_open_file) {
    int file = open("open.txt", O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    assert_int_equal(dup2(file, 9), 9);
    use_script("#!/bin/sh\n(echo inherited >&9)\nexec \"" HELPER "\" \"$@\"\n");
    assert_true(loads());
    assert_int_equal(lseek(file, 0, SEEK_END), 0);
    close(file);
    close(9);
}

TEST(the_alarm_stops_the_helper_though_the_host_ignores_it) {
    use_script("#!/bin/sh\nkill -s ALRM $$\nexec \"" HELPER "\" \"$@\"\n");
    signal(SIGALRM, SIG_IGN);
    bool loaded = loads();
    signal(SIGALRM, SIG_DFL);
    assert_false(loaded);
}

TEST(a_missing_helper_is_named_with_the_remedies) {
    use_helper("./absent");
    bore_error error;
    assert_null(bore_model_load(MODEL, NULL, &error));
    assert_int_equal(error.status, BORE_UNSUPPORTED);
    assert_contains(error.message, "\"./absent\" can't be run");
    assert_contains(error.message, "Put boresight-fbx beside this program");
}

// The model is more than the socket holds, so sending it meets the closed end.
TEST(a_helper_that_quits_at_once_is_not_taken_for_a_damaged_model) {
    static char model[4 << 20] = "; FBX 7.4.0 project file\n";
    use_script("#!/bin/sh\nexit 127\n");
    bore_error error;
    assert_null(bore_model_read(model, sizeof model, "hero.fbx", NULL, &error));
    assert_contains(error.message, "\"./helper.sh\", didn't answer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_load_at_once_and_leave_no_process_or_descriptor),
        cmocka_unit_test(a_host_may_have_no_standard_input_and_reap_its_own_children),
        cmocka_unit_test(the_helper_inherits_no_open_file),
        cmocka_unit_test(the_alarm_stops_the_helper_though_the_host_ignores_it),
        cmocka_unit_test(a_missing_helper_is_named_with_the_remedies),
        cmocka_unit_test(a_helper_that_quits_at_once_is_not_taken_for_a_damaged_model),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
