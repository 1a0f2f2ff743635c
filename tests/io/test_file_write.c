// What a write keeps, and what it leaves behind when it fails or is cut off.
#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "io/draft.h"

static int count_entries(const char *path) {
    DIR *folder = opendir(path);
    int count = -2;
    while (folder && readdir(folder)) {
        count++;
    }
    return folder && closedir(folder) == 0 ? count : -1;
}

static void assert_holds(const char *path, const char *expected) {
    char *text = bore_file_read(path, 100, NULL, NULL);
    assert_string_equal(text, expected);
    bore_file_free(text);
}

TEST(a_failed_write_leaves_what_was_there) {
    bore_error error;
    mkdir("out", 0777);
    put_file("out/kept", "old", 3);
    assert_false(bore_file_write("out", "new", 3, &error));
    assert_contains(error.message, "Add a file name");
    assert_false(bore_file_write("out/none/file", "new", 3, &error));
    assert_contains(error.message, "Create its folder");

    // A limit on file size fails the second write halfway, as a full disk would.
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    const bore_file_content files[] = {{"out/kept", "new", 3}, {"out/long", "too long", 8}};
    bool written = bore_files_write(files, 2, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_holds("out/kept", "old");
    assert_int_equal(count_entries("out"), 1);
}

// The second file is a pipe, so the writer is known to be waiting there, with its first file drafted.
static void interrupt_a_write(int signal_number) {
    static const char flood[1 << 20];
    pid_t writer = fork();
    if (writer == 0) {
        signal(signal_number, SIG_DFL);
        const bore_file_content files[] = {{"cut/kept", "new", 3}, {"pipe", flood, sizeof flood}};
        _exit(bore_files_write(files, 2, NULL));
    }
    FILE *pipe = fopen("pipe", "rb");
    assert_non_null(pipe);
    assert_int_equal(fgetc(pipe), 0);
    kill(writer, signal_number);
    fclose(pipe);
    int status = 0;
    assert_int_equal(waitpid(writer, &status, 0), writer);
    assert_true(WIFSIGNALED(status));
}

TEST(an_interrupted_write_leaves_no_temporary_file) {
    mkdir("cut", 0777);
    put_file("cut/kept", "old", 3);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        interrupt_a_write(signals[i]);
        assert_holds("cut/kept", "old");
        assert_int_equal(count_entries("cut"), 1);
    }
}

TEST(a_write_keeps_links_permissions_and_owner) {
    put_file("private", "old", 3);
    assert_int_equal(chmod("private", 0640) + symlink("private", "link"), 0);
    uid_t owner = chown("private", 123, 456) == 0 ? 123 : getuid();
    put_file("link", "newer", 5);
    struct stat status;
    assert_int_equal(stat("private", &status), 0);
    assert_int_equal(status.st_size, 5);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_int_equal(status.st_uid, owner);
}

TEST(a_link_to_a_file_that_is_yet_to_be_written_stays_a_link) {
    mkdir("links", 0777);
    assert_int_equal(symlink("../later", "links/early") + symlink("loop", "loop"), 0);
    put_file("links/early", "new", 3);
    assert_holds("later", "new");
    assert_false(bore_file_write("loop", "new", 3, NULL));
}

TEST(a_linked_file_is_found_from_its_owner_and_named_again) {
    assert_int_equal(mkdir("guns", 0777) + mkdir("guns/sprays", 0777), 0);
    put_file("guns/sprays/a.csv", "1", 1);
    put_file("outside.csv", "1", 1);
    char path[4096];
    char name[32];
    assert_true(bore_file_resolve("guns/rifle.json", "sprays\\a.csv", path, sizeof path));
    assert_true(bore_same_file(path, "guns/sprays/a.csv"));
    assert_true(bore_file_relative_name("guns/rifle.json", path, name, sizeof name));
    assert_string_equal(name, "sprays/a.csv");
    assert_false(bore_file_resolve("guns/rifle.json", "outside.csv", path, sizeof path));
    assert_false(bore_file_resolve("guns/rifle.json", "sprays/a.csv", path, 4));
    assert_false(bore_file_relative_name("guns/rifle.json", "outside.csv", name, sizeof name));
}

TEST(a_name_may_not_say_another_format) {
    const struct {
        const char *path;
        bore_file_format format;
        bool is_fine;
    } cases[] = {
        {"a.GLB", BORE_FILE_GLTF, true},  {"a.FBX", BORE_FILE_GLTF, false},    {"a.json", BORE_FILE_GLTF, false},
        {"a.rig", BORE_FILE_JSON, true},  {"a.bin", BORE_FILE_JSON, false},    {"a.png/rig", BORE_FILE_JSON, true},
        {"a.txt", BORE_FILE_CSV, true},   {"a.xlsx", BORE_FILE_CSV, false},    {"a.tsv", BORE_FILE_CSV, false},
        {"picture", BORE_FILE_SVG, true}, {"a.svg.png", BORE_FILE_SVG, false}, {"a.", BORE_FILE_SVG, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(bore_file_check_name(cases[i].path, cases[i].format, NULL), cases[i].is_fine);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_write_leaves_what_was_there),
        cmocka_unit_test(an_interrupted_write_leaves_no_temporary_file),
        cmocka_unit_test(a_write_keeps_links_permissions_and_owner),
        cmocka_unit_test(a_link_to_a_file_that_is_yet_to_be_written_stays_a_link),
        cmocka_unit_test(a_linked_file_is_found_from_its_owner_and_named_again),
        cmocka_unit_test(a_name_may_not_say_another_format),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
