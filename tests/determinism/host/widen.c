// Lets solvers ask for the portable width 16. The linker's --wrap sends the library's own calls here.
#include "runtime/batch/dispatch.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
void *__real_bore_solver_create(size_t size, int32_t max_width, const bore_allocator *allocator, bore_error *error);

void *__wrap_bore_solver_create(size_t size, int32_t max_width, const bore_allocator *allocator, bore_error *error) {
    bore_solver *solver = __real_bore_solver_create(size, max_width, allocator, error);
    if (solver && max_width == 16 && solver->width == 8) { // Smaller groups still need width 8.
        solver->width = 16;
    }
    return solver;
}
// NOLINTEND(bugprone-reserved-identifier)
