// BoresightAimSolver, BoresightShooterSolver and BoresightGazeSolver: one character's input, state and result.
#ifndef BORE_GODOT_SOLVERS_H
#define BORE_GODOT_SOLVERS_H

#include "classes/outfit.h"
#include "classes/pose.h"

#include <boresight/debug.h>

extern const gd_class aim_solver_class, shooter_solver_class, gaze_solver_class;

/// The start of each one's instance.
typedef struct solver {
    reporter report;
    outfit *outfit;
    pose *pose;
    bore_debug_shape *shapes; ///< Room for SOLVER_MAX_SHAPES, while they are wanted.
    size_t shape_count;
} solver;

enum {
    SOLVER_MAX_SHAPES = 2048
};

/// Either may be NULL.
void solver_attach(solver *self, outfit *made, pose *posed);
void solver_finish(void *instance);

/// Whether the pose is for the outfit's character, or both have none. Complains otherwise.
bool solver_expect_match(const gd_call *call, const outfit *made, const pose *posed);

/// Returns the record that is as far into the instance as the method's `data` points to.
void solver_get_record(const gd_call *call);

void solver_set_debugging(const gd_call *call);
void solver_get_debug_shape(const gd_call *call);

// clang-format off
#define SOLVER_RECORD(method, instance, field, record) \
    {.name = (method), .run = solver_get_record, .returns = {.type = GD_OBJECT, .of = &(record).described}, \
     .data = &(const size_t){offsetof(instance, field)}}

#define SOLVER_DEBUG_METHODS \
    {.name = "set_debugging", .run = solver_set_debugging, .parameters = {{"keeps_shapes", GD_BOOL}}}, \
    {.name = "get_debug_shape", .run = solver_get_debug_shape, \
     .returns = {.type = GD_OBJECT, .of = &debug_shape_class.described}, .parameters = {{"index", GD_INT}}}
// clang-format on

#endif
