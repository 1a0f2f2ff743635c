// Checks a command's files against what it read, and writes them together.
#include "cli/files/outputs.h"

#include "boresight/io.h"
#include "cli/base/terminal.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

outputs outputs_of(const arguments *given, const char *path, bore_file_format format) {
    return (outputs){.inputs = given->inputs, .path = path, .format = format, .picture_path = given->picture};
}

static const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/// Whether two paths lead to one place, even where there is no file yet.
static bool is_same_place(const char *a, const char *b) {
    char folder_a[PATH_MAX];
    char folder_b[PATH_MAX];
    return bore_same_file(a, b) ||
           (strcmp(file_name_of(a), file_name_of(b)) == 0 && bore_file_resolve(a, ".", folder_a, sizeof folder_a) &&
            bore_file_resolve(b, ".", folder_b, sizeof folder_b) && strcmp(folder_a, folder_b) == 0);
}

// A built-in name, such as "rifle", is no input even where a file has that name too.
bool outputs_rewrite_source(const outputs *files) {
    return files->path && files->source && bore_same_file(files->path, files->source) &&
           input_count(files->inputs, files->path) > 0;
}

static bool refuse_input(const char *path, bore_error *error) {
    return fail(error, BORE_INVALID, "Writing \"%s\" would destroy an input. Choose another name.", path);
}

bool output_spares(const char *output, const char *input, bore_error *error) {
    return !output || !bore_same_file(output, input) || refuse_input(output, error);
}

static bool check_reads(const outputs *files, const char *path, int reads_kept, bore_error *error) {
    return input_count(files->inputs, path) <= reads_kept || refuse_input(path, error);
}

static bool check_main_file(const outputs *files, bore_error *error) {
    const char *path = files->path;
    if (files->model) {
        const char *own = bore_model_file(files->model, 0);
        return ((own && bore_same_file(path, own)) || check_reads(files, path, 0, error)) &&
               bore_model_check_path(files->model, path, error);
    }
    if (outputs_rewrite_source(files)) {
        return check_reads(files, path, 1, error);
    }
    return check_reads(files, path, 0, error) && bore_file_check_name(path, files->format, error);
}

bool outputs_check(const outputs *files, bore_error *error) {
    const char *picture = files->picture_path;
    if (files->path && picture && is_same_place(files->path, picture)) {
        return fail(error, BORE_INVALID, "The output and the picture are both \"%s\". Give each its own name.",
                    files->path);
    }
    return (!files->inputs || buffer_check(&files->inputs->paths, error)) &&
           (!files->path || (check_main_file(files, error) && bore_file_check_writable(files->path, error))) &&
           (!picture || (check_reads(files, picture, 0, error) && bore_file_check_name(picture, BORE_FILE_SVG, error) &&
                         bore_file_check_writable(picture, error)));
}

bool outputs_fill(outputs *files, text_writer *write, const void *content, bore_error *error) {
    text_span old = {0};
    bool rewrites = outputs_rewrite_source(files);
    char *old_bytes = rewrites ? input_read_settings(NULL, files->path, &old.size, error) : NULL;
    if (!files->path || (rewrites && !old_bytes)) {
        return !files->path;
    }
    old.bytes = old_bytes;
    size_t length = write(content, old, NULL, 0, error);
    char *room = buffer_extend(&files->text, length);
    bool filled = length > 0 && buffer_check(&files->text, error) && write(content, old, room, length + 1, error) > 0;
    bore_file_free(old_bytes);
    return filled || fail_within(error, "Can't write over \"%s\": ", files->path);
}

bool outputs_write(const outputs *files, bore_error *error) {
    if (!buffer_check(&files->text, error) || !buffer_check(&files->picture, error) || !outputs_check(files, error)) {
        return false;
    }
    bore_file_content contents[2];
    int32_t count = 0;
    if (files->picture_path) {
        contents[count++] = (bore_file_content){files->picture_path, files->picture.bytes, files->picture.length};
    }
    size_t size = files->text.length;
    char *model = files->model ? bore_model_write(files->model, files->path, &size, error) : NULL;
    if (files->path) {
        contents[count++] = (bore_file_content){files->path, model ? model : files->text.bytes, size};
    }
    bool written = (model || !files->model) && bore_files_write(contents, count, error);
    bore_file_free(model);
    return written;
}

void outputs_free(outputs *files) {
    buffer_free(&files->text);
    buffer_free(&files->picture);
}

void outputs_print(const outputs *files) {
    if (files->path && files->picture_path) {
        print_field("Wrote", "%s and %s", files->path, files->picture_path);
    } else if (files->path || files->picture_path) {
        print_field("Wrote", "%s", files->path ? files->path : files->picture_path);
    }
}

bool make_folder(const char *path, bore_error *error) {
    buffer folder = {0};
    bool made = true;
    for (const char *rest = path; *rest && made;) {
        size_t length = 1 + strcspn(rest + 1, "/");
        buffer_add_bytes(&folder, rest, length);
        rest += length;
        made =
            mkdir(buffer_text(&folder), S_IRWXU | S_IRWXG | S_IRWXO) == 0 || errno == EEXIST ||
            fail(error, BORE_IO_FAILED, "Can't create the folder \"%s\": %s. Choose another.", path, strerror(errno));
    }
    buffer_free(&folder);
    return made;
}
