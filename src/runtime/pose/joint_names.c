// Finds the joint that a name, path or index stands for, and the shortest way to name a joint.
#include "base/error.h"
#include "base/memory.h"
#include "runtime/pose/skeleton.h"

#include <string.h>

enum {
    MOST_LISTED = 6 // Of the joints that an ambiguous name fits; enough to show the pattern.
};

typedef enum spelling {
    AS_WRITTEN,
    ANY_CASE,
    ANY_PUNCTUATION,
} spelling;

/// One way to read a reference.
typedef struct reading {
    enum {
        AS_NAME,
        AS_PATH,
        AS_INDEX
    } form;
    spelling spelling;
} reading;

/// Strictest first. The first that fits any joint decides.
static const reading readings[] = {
    {AS_NAME, AS_WRITTEN}, {AS_PATH, AS_WRITTEN},      {AS_INDEX, AS_WRITTEN},     {AS_NAME, ANY_CASE},
    {AS_PATH, ANY_CASE},   {AS_NAME, ANY_PUNCTUATION}, {AS_PATH, ANY_PUNCTUATION},
};

typedef struct matches {
    int32_t count;
    int32_t joints[MOST_LISTED + 1];
} matches;

// What importers drop from names, or turn into underscores and hyphens.
static bool is_ignored(char letter, spelling how) {
    return how == ANY_PUNCTUATION && strchr(" \t_-.:[]()/\\|@%\"", letter);
}

// Takes a joint's name off the end of the first `*left` bytes of `text`, if it is there.
static bool take_name(const bore_skeleton *skeleton, int32_t joint, spelling how, const char *text, size_t *left) {
    const char *name = bore_skeleton_name(skeleton, joint);
    size_t at = *left;
    for (size_t i = bore_skeleton_name_length(skeleton, joint); i-- > 0;) {
        if (is_ignored(name[i], how)) {
            continue;
        }
        while (at > 0 && is_ignored(text[at - 1], how)) {
            at--;
        }
        if (at == 0 || (how == AS_WRITTEN ? text[at - 1] != name[i] : bore_fold(text[at - 1]) != bore_fold(name[i]))) {
            return false;
        }
        at--;
    }
    bool took_letters = at < *left;
    while (at > 0 && text[at - 1] != '/' && is_ignored(text[at - 1], how)) {
        at--;
    }
    *left = at;
    return took_letters;
}

// The FBX reader puts these between a file's own nodes, so a path that follows the file doesn't name them.
static bool is_added_node(const bore_skeleton *skeleton, int32_t joint) {
    static const char prefix[] = "scale_control_";
    return strncmp(bore_skeleton_name(skeleton, joint), prefix, strlen(prefix)) == 0;
}

// Reading from the end, name by name, never has to guess whether a slash parts two names or lies inside one.
static bool fits(const bore_skeleton *skeleton, int32_t joint, reading how, const char *text, size_t left) {
    while (take_name(skeleton, joint, how.spelling, text, &left)) {
        if (left == 0 || how.form == AS_NAME || text[left - 1] != '/') {
            return left == 0;
        }
        left--;
        joint = bore_skeleton_parent(skeleton, joint);
        size_t trial = left;
        if (is_added_node(skeleton, joint) && !take_name(skeleton, joint, how.spelling, text, &trial)) {
            joint = bore_skeleton_parent(skeleton, joint);
        }
    }
    return false;
}

// The number in "#12", held just past the last possible joint; BORE_NO_JOINT for any other text.
static int32_t index_in(const char *text) {
    if (text[0] != '#' || !text[1]) {
        return BORE_NO_JOINT;
    }
    int32_t index = 0;
    for (text++; bore_is_digit(*text); text++) {
        index = index < BORE_MAX_JOINTS ? index * 10 + (*text - '0') : index;
    }
    return *text ? BORE_NO_JOINT : index;
}

// Stops at `most` matches.
static matches search(const bore_skeleton *skeleton, const char *text, int32_t most) {
    int32_t joint_count = bore_skeleton_joint_count(skeleton);
    size_t length = strlen(text);
    int32_t index = index_in(text);
    matches found = {0};
    for (size_t i = 0; i < BORE_COUNT_OF(readings) && found.count == 0; i++) {
        if (readings[i].form == AS_INDEX) {
            found = (matches){index != BORE_NO_JOINT && index < joint_count, {index}};
            continue;
        }
        for (int32_t joint = 0; joint < joint_count && found.count < most; joint++) {
            if (fits(skeleton, joint, readings[i], text, length)) {
                found.joints[found.count++] = joint;
            }
        }
    }
    return found;
}

static void fail_as_ambiguous(const bore_skeleton *skeleton, const char *name, const matches *found,
                              bore_error *error) {
    char list[BORE_MESSAGE_SIZE];
    bore_text text = bore_text_in(list, sizeof list);
    for (int32_t i = 0; i < found->count && i < MOST_LISTED; i++) {
        bore_joint reference = bore_skeleton_reference(skeleton, found->joints[i]);
        bore_text_add(&text, "%s\"%s\"", i > 0 ? ", " : "", reference.name);
    }
    bore_fail(error, BORE_AMBIGUOUS, "\"%s\" fits more than one joint; use one of %s%s", name, list,
              found->count > MOST_LISTED ? ", ..." : "");
}

static void fail_as_missing(const bore_skeleton *skeleton, const char *name, bore_error *error) {
    int32_t joint_count = bore_skeleton_joint_count(skeleton);
    const char *last_slash = strrchr(name, '/');
    bore_suggestion suggestion = bore_suggestion_for(last_slash ? last_slash + 1 : name);
    int32_t nearest = BORE_NO_JOINT;
    for (int32_t joint = 0; joint < joint_count; joint++) {
        const char *candidate = bore_skeleton_name(skeleton, joint);
        bore_suggestion_offer(&suggestion, candidate);
        nearest = suggestion.best == candidate ? joint : nearest;
    }
    if (nearest != BORE_NO_JOINT && index_in(name) == BORE_NO_JOINT) {
        bore_joint reference = bore_skeleton_reference(skeleton, nearest);
        bore_fail(error, BORE_NOT_FOUND, "no joint is called \"%s\"; did you mean \"%s\"?", name, reference.name);
    } else {
        bore_fail(
            error, BORE_NOT_FOUND,
            "no joint is called \"%s\"; use a joint's name, a path such as \"forearm/hand\", or \"#0\" to \"#%d\"",
            name, joint_count - 1);
    }
}

int32_t bore_skeleton_find(const bore_skeleton *skeleton, const char *name, bore_error *error) {
    name = name ? name : "";
    matches found = search(skeleton, name, MOST_LISTED + 1);
    if (found.count == 1) {
        return found.joints[0];
    }
    if (error && found.count > 1) {
        fail_as_ambiguous(skeleton, name, &found, error);
    } else if (error) {
        fail_as_missing(skeleton, name, error);
    }
    return BORE_NO_JOINT;
}

bool bore_skeleton_resolve(const bore_skeleton *skeleton, const bore_joint *reference, const char *key, int32_t *joint,
                           bore_error *error) {
    *joint = BORE_NO_JOINT;
    if (!memchr(reference->name, 0, sizeof reference->name)) {
        return bore_fail(error, BORE_INVALID, "%s has no terminating 0; fill it in with bore_joint_named", key);
    }
    if (!reference->name[0]) {
        return true;
    }
    *joint = bore_skeleton_find(skeleton, reference->name, error);
    return *joint != BORE_NO_JOINT || bore_fail_within(error, "%s: ", key);
}

bore_joint bore_joint_named(const char *name) {
    bore_joint reference = {{0}};
    bore_format(reference.name, sizeof reference.name, "%s", name ? name : "");
    return reference;
}

bore_joint bore_joint_at(int32_t index) {
    bore_joint reference = {{0}};
    if (index != BORE_NO_JOINT) {
        bore_format(reference.name, sizeof reference.name, "#%d", index);
    }
    return reference;
}

static bool finds_only(const bore_skeleton *skeleton, const bore_joint *reference, int32_t joint) {
    matches found = search(skeleton, reference->name, 2);
    return found.count == 1 && found.joints[0] == joint;
}

// A joint that is really called "#3" hides index 3, which "#03" still reaches.
static bore_joint reference_by_index(const bore_skeleton *skeleton, int32_t joint) {
    bore_joint reference = bore_joint_at(joint);
    while (!finds_only(skeleton, &reference, joint)) {
        bore_joint padded = {{0}};
        if (!bore_format(padded.name, sizeof padded.name, "#0%s", reference.name + 1)) {
            return bore_joint_at(joint);
        }
        reference = padded;
    }
    return reference;
}

bore_joint bore_skeleton_reference(const bore_skeleton *skeleton, int32_t joint) {
    bore_joint path = {{0}};
    if (joint < 0 || joint >= bore_skeleton_joint_count(skeleton)) {
        return path;
    }
    for (int32_t top = joint; *bore_skeleton_name(skeleton, top); top = bore_skeleton_parent(skeleton, top)) {
        bore_joint longer = {{0}};
        if (!bore_format(longer.name, sizeof longer.name, "%s%s%s", bore_skeleton_name(skeleton, top),
                         top == joint ? "" : "/", path.name)) {
            break;
        }
        path = longer;
        if (finds_only(skeleton, &path, joint)) {
            return path;
        }
    }
    return reference_by_index(skeleton, joint);
}
