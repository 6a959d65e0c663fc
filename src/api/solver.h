/* The inside of a slidestar_solver, and what the files that implement the public header share. */
#ifndef API_SOLVER_H
#define API_SOLVER_H

#include <pthread.h>

#include "src/search/multi/planner.h"
#include "src/slidestar.h"

struct slidestar_solver {
    NamedGoal named_goal;
    Puzzle *custom_goal; /* or NULL; only its size and its goal count */
    Wrap wrap;
    bool is_multi_tile;
    Algorithm algorithm;
    HeuristicKind heuristic;
    bool is_fast;
    char *checkpoint;    /* or NULL */
    int threads;         /* 0 for the default */
    double time_limit;   /* 0 for none */
    size_t memory_limit; /* 0 for the default */

    /* The defaults, found when they are first needed; 0 until then. */
    atomic_int cpus;
    atomic_size_t memory_share;

    Planner planner;
    MultiPlanner multi_planner;

    slidestar_observer *observer;
    void *observer_context;
    pthread_mutex_t callback_lock; /* held while the caller's code runs */
    atomic_bool cancelled;
};

/* Hands an error to the caller, who may have passed NULL, and returns its status. */
slidestar_status api_fail(const Error *error, slidestar_error *destination);

/* The solver's rules on a board of this size; NULL on failure. Release with free. */
Puzzle *solver_puzzle(const slidestar_solver *solver, int rows, int columns, Error *error);

/* The same for a caller's position, which is validated. */
Puzzle *solver_puzzle_of(const slidestar_solver *solver, const slidestar_position *position, Error *error);

/* The settings with their defaults filled in. */
int solver_threads(slidestar_solver *solver);
size_t solver_memory_limit(slidestar_solver *solver);

void solver_notify(slidestar_solver *solver, const slidestar_event *event);

/* Starts the clock: it keeps to the solver's time limit and cancellation, and reports to its observer. */
Watch solver_watch(slidestar_solver *solver);

/* What the planner may use, within the watch. Fails if the settings contradict each other. */
bool solver_request(slidestar_solver *solver, const Watch *watch, Request *request, Error *error);

/* Runs the solver's method on a solvable position, with the bounds of a Problem, and replays what it finds. The caller
 * frees solution->answer.moves. */
bool solver_search(slidestar_solver *solver, const Puzzle *puzzle, const Tile *tiles, int shortest, int longest,
                   Watch *watch, Solution *solution, Error *error);

/* slidestar_solve, for a thread that is counted in planner.busy_threads. NULL on failure. */
slidestar_result *solver_solve(slidestar_solver *solver, const slidestar_position *position, size_t positions_waiting,
                               Error *error);

#endif
