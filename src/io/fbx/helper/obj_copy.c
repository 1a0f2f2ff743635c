// Rewrites OBJ and MTL text in the one form that assimp reads rightly. As it stands, assimp:
//
// - cuts an object's name at a space, loses it where the object has groups, and misplaces the faces of one that
// resumes;
// - passes over a byte-order mark's line, or a vertex with an alpha, so that every later index is wrong;
// - refuses a file in which only some vertices have colours;
// - takes whichever of `d` and `Tr` comes last, though exporters agree only on what `d` means;
// - opens whatever path `mtllib` gives, and paints faces that have no material with the library's last.
#include "io/fbx/helper/obj_copy.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/fbx/helper/beside.h"
#include "io/files/encoding.h"

#define BLANKS " \t\f\v"

enum {
    MOST_LIBRARIES = 256, // Exporters write one, or one an object.
    LARGEST_LIBRARY = 16 << 20,
};

typedef struct statements {
    bore_span unread;
    size_t line;
    bore_bytes text; // Holds the two below.
    const char *keyword;
    char *rest;
} statements;

typedef struct copier {
    const bore_origin *origin;
    bore_obj_copy *copy;
    json_t *run;                        // The names that the next face falls under.
    json_t *libraries, *used, *defined; // Names, as keys.
    size_t vertex_count;
    bool has_dissolve; // The material under way has had its `d`.
} copier;

// Any system's line ending will do, and a backslash before it joins the next line on.
static bool read_line(statements *from, bore_error *error) {
    from->text.size = 0;
    for (bool continues = true; continues;) {
        const bore_span text = from->unread;
        size_t end = 0;
        while (end < text.size && text.data[end] != '\n' && text.data[end] != '\r') {
            end++;
        }
        size_t next = end + (end < text.size) + bore_span_starts((bore_span){text.data + end, text.size - end}, "\r\n");
        from->unread = (bore_span){text.data + next, text.size - next};
        from->line++;
        while (end > 0 && text.data[end - 1] <= ' ') {
            end--;
        }
        continues = end > 0 && text.data[end - 1] == '\\' && text.data[0] != '#';
        if (!bore_bytes_add(&from->text, text.data, end - continues, error) ||
            !bore_bytes_add(&from->text, continues ? " " : "", 1, error)) {
            return false;
        }
    }
    return true;
}

// Ends the first word of `*text`, and moves on to the second.
static char *take_word(char **text) {
    char *word = *text + strspn(*text, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    *text = end + strspn(end, BLANKS);
    *end = 0;
    return word;
}

typedef bool statement_copier(copier *self, statements *from, bore_error *error);

static bool copy_statements(copier *self, bore_span text, statement_copier *copy, bore_error *error) {
    statements from = {.unread = bore_skip_byte_order_mark(text)};
    bool sound = true;
    while (sound && from.unread.size > 0) {
        sound = read_line(&from, error);
        if (sound) {
            from.rest = (char *)from.text.data;
            from.keyword = take_word(&from.rest);
            sound = copy(self, &from, error);
        }
    }
    bore_bytes_free(&from.text);
    return sound;
}

static bool is(const statements *from, const char *keyword) {
    return bore_same_folded(from->keyword, keyword);
}

static bool write_line(bore_bytes *text, const char *const *words, size_t count, bore_error *error) {
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++) {
        sound = bore_bytes_add(text, words[i], strlen(words[i]), error) &&
                bore_bytes_add(text, i + 1 < count ? " " : "\n", 1, error);
    }
    return sound;
}

static bool write_statement(bore_bytes *text, const char *keyword, const char *rest, bore_error *error) {
    return write_line(text, (const char *[]){keyword, rest}, 2, error);
}

static bool note(json_t *names, const char *name, bore_error *error) {
    return json_object_set_new_nocheck(names, name, json_null()) == 0 || bore_fail_memory(error);
}

// Only for numbers, since a name may hold a '#'.
static char *without_comment(char *text) {
    text[strcspn(text, "#")] = 0;
    return text;
}

static char *unquoted(char *text) {
    size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || strchr(text + 1, '"') != &text[length - 1]) {
        return text;
    }
    text[length - 1] = 0;
    return text + 1;
}

static bool starts_as_number(const char *word) {
    return bore_is_digit(word[0]) || (word[0] == '.' && bore_is_digit(word[1]));
}

// One number stands for a grey. A spectrum, or CIE XYZ, is left out.
static bool copy_colour(bore_bytes *library, char *numbers, bore_error *error) {
    const char *words[4] = {"Kd", take_word(&numbers)};
    for (size_t i = 2; i < BORE_COUNT_OF(words); i++) {
        words[i] = numbers[0] ? take_word(&numbers) : words[1];
    }
    return !starts_as_number(words[1]) || write_line(library, words, 4, error);
}

// `d` is the opacity. `Tr` came later, and is mostly 1 - d, but to some exporters d itself. A halo is left out.
static bool copy_opacity(copier *self, statements *from, bore_error *error) {
    const char *number = take_word(&from->rest);
    if (!starts_as_number(number) || (is(from, "Tr") && self->has_dissolve)) {
        return true;
    }
    self->has_dissolve = is(from, "d");
    return write_statement(&self->copy->library, self->has_dissolve ? "d" : "Tr", number, error);
}

static bool copy_of_library(copier *self, statements *from, bore_error *error) {
    bore_bytes *library = &self->copy->library;
    if (is(from, "newmtl")) {
        self->has_dissolve = false;
        return note(self->defined, from->rest, error) && write_statement(library, "newmtl", from->rest, error);
    }
    if (json_object_size(self->defined) == 0 || !from->rest[0]) {
        return true;
    }
    if (is(from, "Kd")) {
        return copy_colour(library, without_comment(from->rest), error);
    }
    if (is(from, "d") || is(from, "Tr")) {
        return copy_opacity(self, from, error);
    }
    const char *map = is(from, "map_d") ? "map_d" : "map_Kd";
    return !is(from, map) || write_statement(library, map, unquoted(from->rest), error);
}

// `problem` says why a library can't be had, which fails nothing.
static bool copy_library(copier *self, const char *name, bore_error *problem, bore_error *error) {
    bore_bytes file = {0};
    bore_bytes utf8 = {0};
    bool found = bore_read_beside(self->origin, name, LARGEST_LIBRARY, &file, problem);
    bore_span text = {file.data, file.size};
    found = found && bore_decode_text(&text, &utf8, problem);
    bool sound = !found || copy_statements(self, text, copy_of_library, error);
    if (found) {
        *problem = (bore_error){0};
    }
    bore_bytes_free(&file);
    bore_bytes_free(&utf8);
    return sound;
}

// By the standard a space parts two libraries, but far more often it is within one's name.
static bool copy_libraries_of_line(copier *self, const char *line, bore_error *problem, bore_error *error) {
    char names[BORE_MESSAGE_SIZE];
    bool sound = copy_library(self, line, problem, error);
    if (problem->status != BORE_OK && strpbrk(line, BLANKS) && bore_format(names, sizeof names, "%s", line)) {
        for (char *rest = names; sound && rest[0];) {
            sound = copy_library(self, unquoted(take_word(&rest)), &(bore_error){0}, error);
        }
    }
    return sound;
}

// Exporters write these for faces that have no material.
static bool stands_for_none(const char *name) {
    return bore_same_folded(name, "None") || bore_same_folded(name, "(null)") || bore_same_folded(name, "default");
}

static const char *first_undefined(const copier *self) {
    for (void *at = json_object_iter(self->used); at; at = json_object_iter_next(self->used, at)) {
        const char *name = json_object_iter_key(at);
        if (!json_object_get(self->defined, name) && !stands_for_none(name)) {
            return name;
        }
    }
    return NULL;
}

// Where the pair of files was renamed, the model still gives its library's old name.
static bool copy_namesake_library(copier *self, bore_error *error) {
    const char *own = bore_file_name_of(self->origin->path ? self->origin->path : "");
    const char *dot = strrchr(own, '.');
    char name[BORE_MESSAGE_SIZE];
    return !bore_format(name, sizeof name, "%.*s.mtl", (int)(dot ? (size_t)(dot - own) : strlen(own)), own) ||
           copy_library(self, name, &(bore_error){0}, error);
}

static bool copy_libraries(copier *self, bore_error *error) {
    bore_error missing = {0};
    bool sound = true;
    for (void *at = json_object_iter(self->libraries); sound && at; at = json_object_iter_next(self->libraries, at)) {
        bore_error problem = {0};
        sound = copy_libraries_of_line(self, json_object_iter_key(at), &problem, error);
        missing = missing.status == BORE_OK ? problem : missing;
    }
    sound =
        sound && (json_object_size(self->defined) > 0 || !first_undefined(self) || copy_namesake_library(self, error));
    const char *undefined = sound ? first_undefined(self) : NULL;
    if (undefined) {
        bore_warn(&self->origin->options.warnings, "%s: materials such as \"%s\" are grey, since %s",
                  self->origin->name, undefined,
                  missing.status != BORE_OK
                      ? missing.message
                      : "no .mtl file that it names has them. Export it again with its materials.");
    }
    return sound;
}

// Every vertex gets a colour, white if need be. A fourth number without two more is a weight, which only curves use.
static bool copy_vertex(copier *self, statements *from, bore_error *error) {
    const char *words[7] = {"v"};
    char *numbers = without_comment(from->rest);
    for (size_t i = 1; i < BORE_COUNT_OF(words); i++) {
        words[i] = take_word(&numbers);
        if (words[i][0] ? !strchr("+-.0123456789", words[i][0]) : i <= 3) {
            return bore_fail(error, BORE_DAMAGED, "line %zu: a vertex needs three numbers", from->line);
        }
    }
    if (!words[6][0]) {
        words[4] = words[5] = words[6] = "1";
    }
    // assimp doesn't count ".5" as a number.
    bore_bytes *model = &self->copy->model;
    bool sound = bore_bytes_add(model, "v", 1, error);
    for (size_t i = 1; sound && i < BORE_COUNT_OF(words); i++) {
        sound = bore_bytes_add(model, " 0", words[i][0] == '.' ? 2 : 1, error) &&
                bore_bytes_add(model, words[i], strlen(words[i]), error);
    }
    self->vertex_count++;
    return sound && bore_bytes_add(model, "\n", 1, error);
}

static bool name_run(copier *self, const char *object, const char *group, bore_error *error) {
    json_t *run = json_pack("[oo]", json_string_nocheck(object), json_string_nocheck(group));
    json_decref(self->run);
    self->run = run;
    return run || bore_fail_memory(error);
}

static bool copy_face(copier *self, statements *from, bore_error *error) {
    json_t *runs = self->copy->runs;
    size_t count = json_array_size(runs);
    if (count == 0 || !json_equal(json_array_get(runs, count - 1), self->run)) {
        char label[32];
        bore_format(label, sizeof label, "%zu", count);
        if (json_array_append(runs, self->run) != 0 || !write_statement(&self->copy->model, "g", label, error)) {
            return bore_fail_memory(error);
        }
    }
    return write_statement(&self->copy->model, "f", without_comment(from->rest), error);
}

static bool copy_of_model(copier *self, statements *from, bore_error *error) {
    bore_bytes *model = &self->copy->model;
    if (is(from, "v")) {
        return copy_vertex(self, from, error);
    }
    if (is(from, "vt") || is(from, "vn")) {
        return write_statement(model, is(from, "vt") ? "vt" : "vn", without_comment(from->rest), error);
    }
    if (is(from, "f")) {
        return copy_face(self, from, error);
    }
    if (is(from, "o")) {
        return name_run(self, from->rest, "", error);
    }
    if (is(from, "g")) {
        return name_run(self, json_string_value(json_array_get(self->run, 0)), from->rest, error);
    }
    if (is(from, "usemtl")) {
        const char *name = from->rest[0] ? from->rest : "None";
        return note(self->used, name, error) && write_statement(model, "usemtl", name, error);
    }
    return !is(from, "mtllib") || json_object_size(self->libraries) == MOST_LIBRARIES ||
           note(self->libraries, unquoted(from->rest), error);
}

bool bore_obj_copy_for_assimp(bore_span file, const bore_origin *origin, bore_obj_copy *copy, bore_error *error) {
    static const char opening[] = "mtllib " BORE_OBJ_LIBRARY_NAME "\ng opening\nusemtl DefaultMaterial\n";
    static const char library_opening[] = "# It is never empty.\n";
    copier self = {origin, copy, NULL, json_object(), json_object(), json_object(), 0, false};
    copy->runs = json_array();
    bool sound = ((self.libraries && self.used && self.defined && copy->runs) || bore_fail_memory(error)) &&
                 name_run(&self, "", "", error) && bore_bytes_add(&copy->model, opening, strlen(opening), error) &&
                 bore_bytes_add(&copy->library, library_opening, strlen(library_opening), error) &&
                 copy_statements(&self, file, copy_of_model, error) &&
                 (json_array_size(copy->runs) > 0 ||
                  bore_fail(error, BORE_INVALID, "it has %zu vertices, but no faces. Export it again as polygons.",
                            self.vertex_count)) &&
                 copy_libraries(&self, error);
    json_decref(self.run);
    json_decref(self.libraries);
    json_decref(self.used);
    json_decref(self.defined);
    return sound;
}

void bore_obj_copy_free(bore_obj_copy *copy) {
    bore_bytes_free(&copy->model);
    bore_bytes_free(&copy->library);
    json_decref(copy->runs);
}
