/* A solver's life and its settings. */
#include "src/api/solver.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/resources.h"
#include "platform/threads.h"

_Static_assert((int)ERROR_INTERNAL == (int)SLIDESTAR_INTERNAL_ERROR, "the codes are the public statuses");
_Static_assert(LONGEST_SIDE == SLIDESTAR_LONGEST_SIDE, "the limit is public");

const char *slidestar_version(void) {
    return PACKAGE_VERSION;
}

void slidestar_release(void *block) {
    free(block);
}

slidestar_status api_fail(const Error *error, slidestar_error *destination) {
    if (destination) {
        destination->status = (slidestar_status)error->code;
        snprintf(destination->message, sizeof destination->message, "%s", error->message);
    }
    return (slidestar_status)error->code;
}

slidestar_solver *slidestar_new(void) {
    slidestar_solver *solver = calloc(1, sizeof *solver);
    if (solver)
        pthread_mutex_init(&solver->callback_lock, NULL);
    return solver;
}

void slidestar_free(slidestar_solver *solver) {
    if (!solver)
        return;
    pthread_mutex_destroy(&solver->callback_lock);
    free(solver->custom_goal);
    free(solver);
}

slidestar_status slidestar_set_goal(slidestar_solver *solver, slidestar_goal goal) {
    if ((unsigned)goal > SLIDESTAR_SPIRAL)
        return SLIDESTAR_BAD_ARGUMENT;
    free(solver->custom_goal);
    solver->custom_goal = NULL;
    solver->named_goal = (NamedGoal)goal;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_set_goal_position(slidestar_solver *solver, const slidestar_position *goal,
                                             slidestar_error *error) {
    Error cause;
    if (!position_validate(goal->rows, goal->columns, goal->tiles, &cause))
        return api_fail(&cause, error);
    Puzzle *copy = puzzle_new(goal->rows, goal->columns, WRAP_NONE, goal->tiles);
    if (!copy) {
        error_no_memory(&cause);
        return api_fail(&cause, error);
    }
    free(solver->custom_goal);
    solver->custom_goal = copy;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_set_wrap(slidestar_solver *solver, slidestar_wrap wrap) {
    if ((unsigned)wrap > SLIDESTAR_WRAP_BOTH)
        return SLIDESTAR_BAD_ARGUMENT;
    solver->wrap = (Wrap)wrap;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_set_algorithm(slidestar_solver *solver, slidestar_algorithm algorithm) {
    if ((unsigned)algorithm > SLIDESTAR_IDDFS)
        return SLIDESTAR_BAD_ARGUMENT;
    solver->algorithm = (Algorithm)algorithm;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_set_heuristic(slidestar_solver *solver, slidestar_heuristic heuristic) {
    if ((unsigned)heuristic > SLIDESTAR_PDB)
        return SLIDESTAR_BAD_ARGUMENT;
    solver->heuristic = (HeuristicKind)heuristic;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_set_threads(slidestar_solver *solver, int threads) {
    if (threads < 0 || threads > MOST_THREADS)
        return SLIDESTAR_BAD_ARGUMENT;
    solver->threads = threads;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_set_time_limit(slidestar_solver *solver, double seconds) {
    if (isnan(seconds) || seconds < 0)
        return SLIDESTAR_BAD_ARGUMENT;
    solver->time_limit = seconds;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_set_memory_limit(slidestar_solver *solver, size_t bytes) {
    solver->memory_limit = bytes;
    return SLIDESTAR_OK;
}

void slidestar_set_observer(slidestar_solver *solver, slidestar_observer *observer, void *context) {
    solver->observer = observer;
    solver->observer_context = context;
}

void slidestar_cancel(slidestar_solver *solver) {
    atomic_store(&solver->cancelled, true);
}

void slidestar_resume(slidestar_solver *solver) {
    atomic_store(&solver->cancelled, false);
}

Puzzle *solver_puzzle(const slidestar_solver *solver, int rows, int columns, Error *error) {
    if (!size_validate(rows, columns, error))
        return NULL;
    const Puzzle *custom = solver->custom_goal;
    if (custom && (custom->rows != rows || custom->columns != columns)) {
        error_format(error, ERROR_INPUT, "the board is %dx%d but the goal is %dx%d", rows, columns, custom->rows,
                     custom->columns);
        return NULL;
    }
    Tile named[MOST_CELLS];
    if (!custom)
        goal_fill(solver->named_goal, rows, columns, named);
    Puzzle *puzzle = puzzle_new(rows, columns, solver->wrap, custom ? custom->goal : named);
    if (!puzzle)
        error_no_memory(error);
    return puzzle;
}

Puzzle *solver_puzzle_of(const slidestar_solver *solver, const slidestar_position *position, Error *error) {
    if (!position_validate(position->rows, position->columns, position->tiles, error))
        return NULL;
    return solver_puzzle(solver, position->rows, position->columns, error);
}

slidestar_status slidestar_get_goal(const slidestar_solver *solver, int rows, int columns, uint16_t *tiles,
                                    slidestar_error *error) {
    Error cause;
    Puzzle *puzzle = solver_puzzle(solver, rows, columns, &cause);
    if (!puzzle)
        return api_fail(&cause, error);
    memcpy(tiles, puzzle->goal, puzzle->cells * sizeof *tiles);
    free(puzzle);
    return SLIDESTAR_OK;
}

int solver_threads(slidestar_solver *solver) {
    return solver->threads ? solver->threads : resources_cpus();
}

size_t solver_memory_limit(slidestar_solver *solver) {
    return solver->memory_limit ? solver->memory_limit : resources_memory_share();
}

void solver_notify(slidestar_solver *solver, const slidestar_event *event) {
    if (!solver->observer)
        return;
    pthread_mutex_lock(&solver->callback_lock);
    solver->observer(solver->observer_context, event);
    pthread_mutex_unlock(&solver->callback_lock);
}

static void report_search(void *solver, const Progress *progress) {
    solver_notify(solver, &(slidestar_event){.kind = SLIDESTAR_EVENT_SEARCH,
                                             .message = "",
                                             .bound = progress->bound,
                                             .nodes = progress->nodes,
                                             .seconds = progress->seconds,
                                             .seconds_left = progress->seconds_left});
}

Watch solver_watch(slidestar_solver *solver) {
    Watch watch = watch_unlimited();
    if (solver->time_limit > 0)
        watch.deadline = watch.start + solver->time_limit;
    watch.cancelled = &solver->cancelled;
    watch.report = report_search;
    watch.context = solver;
    return watch;
}
