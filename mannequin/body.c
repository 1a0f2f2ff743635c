// The body: pale shells over a dark, flexible core, with a ball at each joint so that no bend can pinch the skin.
// A section is {along, half width, half depth, forward shift, joint}, in metres.
#include "body.h"

#include "base/memory.h"
#include "loft.h"

#define LOFT(pen, sections, squareness) bore_loft(pen, sections, BORE_COUNT_OF(sections), squareness)

// The trunk and head run upwards from the floor.
static const loft_section core[] = {
    {0.845F, 0.028F, 0.04F, -0.004F, HIPS},   {0.875F, 0.08F, 0.076F, -0.008F, HIPS},
    {0.94F, 0.158F, 0.106F, -0.008F, HIPS},   {1.0F, 0.154F, 0.102F, -0.004F, HIPS},
    {1.06F, 0.132F, 0.09F, 0.004F, HIPS},     {1.11F, 0.12F, 0.085F, 0.008F, SPINE_1},
    {1.18F, 0.122F, 0.087F, 0.008F, SPINE_2}, {1.26F, 0.125F, 0.09F, 0.006F, SPINE_2},
    {1.33F, 0.11F, 0.08F, 0, SPINE_3},
};

static const loft_section belt[] = {
    {1.018F, 0.145F, 0.097F, 0, HIPS},
    {1.02F, 0.153F, 0.104F, 0, HIPS},
    {1.05F, 0.143F, 0.099F, 0.002F, HIPS},
    {1.052F, 0.135F, 0.092F, 0.002F, HIPS},
};

static const loft_section chest[] = {
    {1.19F, 0.124F, 0.088F, 0.008F, SPINE_2},  {1.196F, 0.134F, 0.099F, 0.008F, SPINE_2},
    {1.27F, 0.148F, 0.112F, 0.008F, SPINE_3},  {1.37F, 0.174F, 0.128F, 0.006F, SPINE_3},
    {1.45F, 0.176F, 0.104F, -0.008F, SPINE_3}, {1.497F, 0.145F, 0.075F, -0.02F, SPINE_3},
    {1.53F, 0.066F, 0.058F, -0.024F, SPINE_3},
};

static const loft_section collar[] = {
    {1.49F, 0.07F, 0.07F, -0.016F, SPINE_3},
    {1.515F, 0.074F, 0.068F, -0.02F, SPINE_3},
    {1.536F, 0.062F, 0.06F, -0.02F, SPINE_3},
};

static const loft_section neck[] = {
    {1.47F, 0.05F, 0.048F, -0.02F, SPINE_3}, {1.515F, 0.05F, 0.049F, -0.02F, SPINE_3},
    {1.555F, 0.043F, 0.046F, -0.014F, NECK}, {1.6F, 0.043F, 0.047F, -0.008F, NECK},
    {1.65F, 0.048F, 0.052F, -0.005F, HEAD},
};

static const loft_section head[] = {
    {1.568F, 0.02F, 0.02F, 0.06F, HEAD},   {1.585F, 0.044F, 0.052F, 0.042F, HEAD},
    {1.63F, 0.064F, 0.084F, 0.018F, HEAD}, {1.69F, 0.078F, 0.1F, 0.003F, HEAD},
    {1.745F, 0.079F, 0.101F, 0, HEAD},     {1.785F, 0.058F, 0.076F, -0.003F, HEAD},
    {1.8F, 0.024F, 0.032F, -0.005F, HEAD},
};

static const loft_section visor[] = {
    {1.662F, 0.064F, 0.062F, 0.038F, HEAD},
    {1.667F, 0.073F, 0.07F, 0.038F, HEAD},
    {1.707F, 0.079F, 0.072F, 0.038F, HEAD},
    {1.712F, 0.071F, 0.064F, 0.038F, HEAD},
};

// A limb runs from its own joint towards the next, with depth to the front.
static const loft_section shoulder_cap[] = {
    {-0.06F, 0.025F, 0.025F, 0, UPPER_ARM}, {-0.028F, 0.061F, 0.061F, 0, UPPER_ARM},
    {0.028F, 0.064F, 0.064F, 0, UPPER_ARM}, {0.09F, 0.055F, 0.056F, 0, UPPER_ARM},
    {0.095F, 0.048F, 0.049F, 0, UPPER_ARM},
};

static const loft_section upper_arm[] = {
    {0.06F, 0.044F, 0.044F, 0, UPPER_ARM},      {0.11F, 0.047F, 0.05F, 0, UPPER_ARM},
    {0.17F, 0.047F, 0.053F, 0.002F, UPPER_ARM}, {0.255F, 0.039F, 0.04F, 0, UPPER_ARM},
    {0.27F, 0.032F, 0.032F, 0, UPPER_ARM},
};

static const loft_section forearm[] = {
    {0.018F, 0.03F, 0.03F, 0, FOREARM},        {0.032F, 0.04F, 0.04F, 0, FOREARM},
    {0.085F, 0.044F, 0.047F, 0, FOREARM},      {0.17F, 0.03F, 0.035F, 0, FOREARM_TWIST},
    {0.24F, 0.024F, 0.028F, 0, FOREARM_TWIST}, {0.246F, 0.02F, 0.024F, 0, FOREARM_TWIST},
};

static const loft_section palm[] = {
    {0.006F, 0.014F, 0.02F, 0, HAND},  {0.016F, 0.02F, 0.03F, 0, HAND},        {0.05F, 0.017F, 0.041F, 0, HAND},
    {0.086F, 0.014F, 0.043F, 0, HAND}, {0.101F, 0.009F, 0.028F, 0.009F, HAND},
};

static const loft_section hip[] = {
    {-0.085F, 0.025F, 0.035F, 0, HIPS},     {-0.04F, 0.064F, 0.082F, 0, HIPS},
    {0.03F, 0.08F, 0.094F, -0.002F, THIGH}, {0.11F, 0.078F, 0.086F, 0.004F, THIGH},
    {0.17F, 0.07F, 0.076F, 0.006F, THIGH},
};

static const loft_section thigh[] = {
    {0.125F, 0.074F, 0.081F, 0.005F, THIGH}, {0.128F, 0.083F, 0.091F, 0.005F, THIGH},
    {0.17F, 0.081F, 0.089F, 0.006F, THIGH},  {0.29F, 0.067F, 0.073F, 0.006F, THIGH},
    {0.39F, 0.053F, 0.056F, 0, THIGH},       {0.404F, 0.046F, 0.048F, 0, THIGH},
};

static const loft_section shin[] = {
    {0.022F, 0.042F, 0.043F, 0, SHIN},      {0.038F, 0.05F, 0.052F, 0, SHIN}, {0.13F, 0.058F, 0.067F, -0.012F, SHIN},
    {0.27F, 0.039F, 0.043F, -0.003F, SHIN}, {0.39F, 0.033F, 0.036F, 0, SHIN}, {0.398F, 0.028F, 0.03F, 0, SHIN},
};

// A foot runs forwards along the floor from under the ankle, with depth upwards.
static const loft_section foot[] = {
    {-0.062F, 0.022F, 0.022F, 0.03F, FOOT}, {-0.05F, 0.035F, 0.038F, 0.042F, FOOT},
    {0.025F, 0.04F, 0.042F, 0.046F, FOOT},  {0.09F, 0.047F, 0.028F, 0.032F, FOOT},
    {0.16F, 0.048F, 0.02F, 0.024F, TOES},   {0.2F, 0.028F, 0.013F, 0.018F, TOES},
};

static const loft_section sole[] = {
    {-0.066F, 0.022F, 0.01F, 0.01F, FOOT}, {-0.052F, 0.039F, 0.01F, 0.01F, FOOT}, {0.025F, 0.042F, 0.01F, 0.01F, FOOT},
    {0.09F, 0.051F, 0.01F, 0.01F, FOOT},   {0.162F, 0.053F, 0.01F, 0.01F, TOES},  {0.205F, 0.031F, 0.01F, 0.01F, TOES},
};

static surface_pen pen_towards(surface_pen pen, int joint, vec3 direction) {
    return pen_at(pen, (rigid){bore_figure_rest_position(joint), quat_along(direction, AXIS_Z)});
}

static surface_pen pen_on_bone(surface_pen pen, int child) {
    return pen_towards(pen, bore_figure_parent(child), bore_figure_rest_offset(child));
}

static void draw_ball_joint(surface_pen pen, int joint, float radius) {
    bore_loft_ball(pen_in(pen_at(pen, rigid_at(bore_figure_rest_position(joint))), GRAPHITE), radius, joint);
}

static void draw_trunk(surface_pen pen) {
    LOFT(pen_in(pen, GRAPHITE), core, 0.3F);
    LOFT(pen_in(pen, ORANGE), belt, 0.3F);
    LOFT(pen, chest, 0.35F);
    LOFT(pen_in(pen, GRAPHITE), collar, 0);
    LOFT(pen_in(pen, GRAPHITE), neck, 0);
    LOFT(pen, head, 0.1F);
    LOFT(pen_in(pen, GRAPHITE), visor, 0.25F);
}

static void draw_digit(surface_pen pen, digit which) {
    const float thumb_muscle_radius = 0.018F;
    const float tuck = 0.92F; // A bone ends inside the next knuckle, so that their skins don't coincide and flicker.
    for (int bone = 0; bone < BONES_PER_DIGIT; bone++) {
        int joint = digit_joint(which, bone);
        vec3 span = bore_figure_digit_bone(which, bone);
        float radius = which == THUMB && bone == 0 ? thumb_muscle_radius : bore_figure_digit_radius(which, bone);
        bore_loft_capsule(pen_towards(pen, joint, span), vec3_length(span), radius,
                          tuck * bore_figure_digit_radius(which, bone + 1), joint);
    }
}

static void draw_arm(surface_pen pen) {
    LOFT(pen_in(pen_on_bone(pen, FOREARM), ORANGE), shoulder_cap, 0);
    LOFT(pen_on_bone(pen, FOREARM), upper_arm, 0);
    draw_ball_joint(pen, FOREARM, 0.037F);
    LOFT(pen_on_bone(pen, HAND), forearm, 0);
    draw_ball_joint(pen, HAND, 0.022F);
    LOFT(pen_towards(pen, HAND, AXIS_X), palm, 0.65F);
    for (digit which = THUMB; which < DIGIT_COUNT; which++) {
        draw_digit(pen, which);
    }
}

static void draw_leg(surface_pen pen) {
    LOFT(pen_in(pen_on_bone(pen, SHIN), GRAPHITE), hip, 0);
    LOFT(pen_on_bone(pen, SHIN), thigh, 0);
    draw_ball_joint(pen, SHIN, 0.05F);
    LOFT(pen_on_bone(pen, FOOT), shin, 0);
    draw_ball_joint(pen, FOOT, 0.033F);
    pen.frame = (rigid){vec3_reject(bore_figure_rest_position(FOOT), AXIS_Y), quat_along(AXIS_Z, AXIS_Y)};
    LOFT(pen, foot, 0.7F);
    LOFT(pen_in(pen, GRAPHITE), sole, 1);
}

void bore_figure_draw_body(surface *mesh) {
    surface_pen pen = {mesh, IVORY, rigid_at(vec3_zero()), LEFT};
    draw_trunk(pen);
    for (pen.side = LEFT; pen.side < SIDE_COUNT; pen.side++) {
        draw_arm(pen);
        draw_leg(pen);
    }
}
