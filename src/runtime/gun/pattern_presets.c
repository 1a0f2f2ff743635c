// The preset patterns.
#include "base/error.h"
#include "base/source.h"
#include "runtime/gun/pattern.h"

#include <string.h>

// One pellet on the aim, in a ring of seven.
static const bore_spray_point tight_shotgun[] = {
    {0, 0},          {0, 1.5F},        {1.17F, 0.94F},   {1.46F, -0.33F},
    {0.65F, -1.35F}, {-0.65F, -1.35F}, {-1.46F, -0.33F}, {-1.17F, 0.94F},
};

// Two pellets beside the aim, in a ring of six that is wider than it is tall.
static const bore_spray_point wide_shotgun[] = {
    {-1.5F, 0}, {1.5F, 0}, {2.4F, 2.8F}, {4.8F, 0}, {2.4F, -2.8F}, {-2.4F, -2.8F}, {-4.8F, 0}, {-2.4F, 2.8F},
};

// A short climb that leans right, then a quick shake from side to side.
static const bore_spray_point smg[] = {
    {0, 0},        {0.05F, 0.3F},  {0, 0.65F},     {0.15F, 1.05F}, {0.35F, 1.45F}, {0.3F, 1.85F},  {0.55F, 2.2F},
    {0.85F, 2.5F}, {0.6F, 2.75F},  {0.2F, 2.9F},   {-0.2F, 3},     {-0.5F, 3.15F}, {-0.15F, 3.3F}, {0.3F, 3.35F},
    {0.75F, 3.4F}, {1.1F, 3.55F},  {0.7F, 3.7F},   {0.25F, 3.75F}, {-0.25F, 3.8F}, {-0.7F, 3.9F},  {-0.35F, 4.05F},
    {0.1F, 4.1F},  {0.55F, 4.15F}, {0.95F, 4.25F}, {0.5F, 4.4F},
};

// Three close shots, a steep climb to the tenth, then a sweep left, a long one right, and back.
static const bore_spray_point assault_rifle[] = {
    {0, 0},         {0.02F, 0.25F}, {-0.03F, 0.65F}, {0.05F, 1.3F},   {0.15F, 2.1F},   {0.1F, 2.95F},
    {0.25F, 3.75F}, {0.45F, 4.45F}, {0.5F, 5.05F},   {0.2F, 5.5F},    {-0.35F, 5.75F}, {-0.95F, 5.85F},
    {-1.5F, 6},     {-1.9F, 6.25F}, {-1.65F, 6.55F}, {-1.1F, 6.65F},  {-0.45F, 6.6F},  {0.25F, 6.65F},
    {0.9F, 6.6F},   {1.5F, 6.7F},   {2, 6.85F},      {2.2F, 7.15F},   {1.8F, 7.35F},   {1.25F, 7.4F},
    {0.65F, 7.35F}, {0.05F, 7.45F}, {-0.55F, 7.4F},  {-1.05F, 7.55F}, {-0.75F, 7.8F},  {-0.25F, 7.9F},
};

// A heavy sway in a figure of eight, which ends a step from its start so that the loop has no jump.
static const bore_spray_point lmg[] = {
    {0, 0},         {0.3F, 0.45F},   {0.65F, 0.95F}, {1.1F, 1.4F},   {1.65F, 1.7F},  {2.2F, 1.7F},
    {2.6F, 1.35F},  {2.7F, 0.85F},   {2.45F, 0.4F},  {1.95F, 0.2F},  {1.35F, 0.3F},  {0.75F, 0.55F},
    {0.15F, 0.95F}, {-0.45F, 1.4F},  {-1.05F, 1.8F}, {-1.7F, 2},     {-2.3F, 1.85F}, {-2.65F, 1.4F},
    {-2.6F, 0.85F}, {-2.25F, 0.35F}, {-1.7F, 0},     {-1.1F, -0.2F}, {-0.5F, -0.2F},
};

typedef struct preset {
    const char *name;
    const bore_spray_point *points;
    size_t count;
    bool loop;
} preset;

static const bore_spray_point none[] = {{0, 0}};

#define PRESET(points, loop) \
    { #points, points, BORE_COUNT_OF(points), loop }

// The shotguns loop, so that with a point for each pellet, every shot repeats the shape.
static const preset presets[] = {
    PRESET(none, false), PRESET(tight_shotgun, true),  PRESET(wide_shotgun, true),
    PRESET(smg, false),  PRESET(assault_rifle, false), PRESET(lmg, true),
};

const char *bore_pattern_preset_name(int32_t index) {
    return (size_t)index < BORE_COUNT_OF(presets) ? presets[index].name : NULL;
}

static bool is_named(const preset *candidate, const char *typed) {
    const char *name = candidate->name;
    while (*name && (*name == bore_fold(*typed) || (*name == '_' && (*typed == ' ' || *typed == '-')))) {
        name++;
        typed++;
    }
    return !*name && !*typed;
}

static bool refuse_name(const char *name, bore_error *error) {
    char message[BORE_MESSAGE_SIZE];
    bore_text text = bore_text_in(message, sizeof message);
    bore_suggestion suggestion = bore_suggestion_for(name);
    bore_text_add(&text, "there is no preset \"");
    bore_text_add_escaped(&text, name, BORE_NAME_SIZE);
    for (size_t i = 0; i < BORE_COUNT_OF(presets); i++) {
        bore_suggestion_offer(&suggestion, presets[i].name);
        bore_text_add(&text, "%s%s", i > 0 ? ", " : "\"; the presets are ", presets[i].name);
    }
    if (suggestion.best) {
        bore_text_add(&text, "; did you mean \"%s\"?", suggestion.best);
    }
    return bore_fail(error, BORE_NOT_FOUND, "%s", message);
}

bool bore_pattern_preset(bore_pattern *pattern, const char *name, bore_error *error) {
    name = name ? name : "";
    for (size_t i = 0; i < BORE_COUNT_OF(presets); i++) {
        if (is_named(&presets[i], name)) {
            memset(pattern, 0, sizeof *pattern);
            memcpy(pattern->points_deg, presets[i].points, presets[i].count * sizeof(bore_spray_point));
            pattern->point_count = (int32_t)presets[i].count;
            pattern->loop = presets[i].loop;
            return true;
        }
    }
    return refuse_name(name, error);
}
