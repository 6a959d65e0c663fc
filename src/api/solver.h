/* The inside of a slidestar_solver: its settings, and the tables that it shares with its clones. */
#ifndef API_SOLVER_H
#define API_SOLVER_H

#include "platform/threads.h"
#include "src/analysis/plans.h"
#include "src/api/status.h"
#include "src/solve/last_solution.h"
#include "src/solve/run.h"
#include "src/text/rules.h"

/* What a solver and its clones have in common. */
typedef struct {
    atomic_int users;
    SolveState state;

    /* The defaults, found when they are first needed; 0 until then. */
    atomic_int cpus, max_threads;
    atomic_size_t memory_share;
} SharedState;

struct slidestar_solver {
    SharedState *shared;
    LastSolution last_solution;
    Plans plans;

    SolveSettings settings;
    Rules rules;
    Puzzle *custom_goal; /* or NULL; only its size and its goal count */
    char *checkpoint;    /* the memory of settings.checkpoint */

    slidestar_observer *observer;
    slidestar_canceller *canceller;
    void *observer_context, *canceller_context;
    Mutex callback_lock; /* held while the caller's code runs */
    atomic_bool is_cancelled;
    atomic_uint cancellations; /* so that a call sees one that has since been lifted */
};

/* The goal that fixes the size, or NULL. Only its size and its goal count. */
static inline const Puzzle *solver_fixed_goal(const slidestar_solver *solver) {
    return solver->custom_goal || !solver->rules.labels ? solver->custom_goal : solver->rules.labels->puzzle;
}

/* The solver's rules on a board of this size; NULL on failure. Release with free. */
Puzzle *solver_puzzle(const slidestar_solver *solver, int rows, int columns, Error *error);

/* The same for a caller's position, which is validated. */
Puzzle *solver_puzzle_of(const slidestar_solver *solver, const slidestar_position *position, Error *error);

/* The same with a goal of the caller's in place of the solver's, unless it is NULL. */
Puzzle *solver_puzzle_to(const slidestar_solver *solver, const slidestar_position *position,
                         const slidestar_position *goal, Error *error);

/* What slidestar_check gives; NULL when out of memory. Release with free. */
slidestar_solvability *solver_check(const slidestar_solver *solver, const Puzzle *puzzle, const Tile *tiles);

/* The settings with their defaults filled in. */
int solver_threads(const slidestar_solver *solver);
size_t solver_memory_limit(const slidestar_solver *solver);

/* For programs that are built on the library's internals. */
const TableStore *solver_store(const slidestar_solver *solver);
void solver_set_distributor(slidestar_solver *solver, struct Distributor *distributor);

#endif
