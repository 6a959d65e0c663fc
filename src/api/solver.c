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
    if (!solver)
        return NULL;
    pthread_mutex_init(&solver->callback_lock, NULL);
    planner_init(&solver->planner);
    multi_planner_init(&solver->multi_planner);
    return solver;
}

void slidestar_free(slidestar_solver *solver) {
    if (!solver)
        return;
    multi_planner_release(&solver->multi_planner);
    planner_release(&solver->planner);
    pthread_mutex_destroy(&solver->callback_lock);
    free(solver->checkpoint);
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

slidestar_status slidestar_set_metric(slidestar_solver *solver, slidestar_metric metric) {
    if ((unsigned)metric > SLIDESTAR_MULTI_TILE)
        return SLIDESTAR_BAD_ARGUMENT;
    solver->is_multi_tile = metric == SLIDESTAR_MULTI_TILE;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_set_algorithm(slidestar_solver *solver, slidestar_algorithm algorithm) {
    if ((unsigned)algorithm > SLIDESTAR_BEAM)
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

void slidestar_set_fast(slidestar_solver *solver, bool fast) {
    solver->is_fast = fast;
}

slidestar_status slidestar_set_checkpoint(slidestar_solver *solver, const char *path, slidestar_error *error) {
    char *copy = path ? strdup(path) : NULL;
    if (path && !copy) {
        Error cause;
        error_no_memory(&cause);
        return api_fail(&cause, error);
    }
    free(solver->checkpoint);
    solver->checkpoint = copy;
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

static bool check_rules(const slidestar_solver *solver, Error *error) {
    return !solver->is_multi_tile || solver->wrap == WRAP_NONE ||
           FAIL(error, ERROR_ARGUMENT, "the multi-tile metric is only for boards with no joined edges");
}

Puzzle *solver_puzzle(const slidestar_solver *solver, int rows, int columns, Error *error) {
    if (!size_validate(rows, columns, error) || !check_rules(solver, error))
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
    if (!solver->threads && !solver->cpus)
        solver->cpus = resources_cpus();
    return solver->threads ? solver->threads : solver->cpus;
}

size_t solver_memory_limit(slidestar_solver *solver) {
    if (!solver->memory_limit && !solver->memory_share)
        solver->memory_share = resources_memory_share();
    return solver->memory_limit ? solver->memory_limit : solver->memory_share;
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
                                             .best = progress->best,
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

static void report_note(void *solver, const char *message) {
    solver_notify(solver, &(slidestar_event){.kind = SLIDESTAR_EVENT_NOTE, .message = message});
}

static void report_build(void *solver, const char *what, double fraction) {
    solver_notify(solver, &(slidestar_event){.kind = SLIDESTAR_EVENT_BUILD, .message = what, .fraction = fraction});
}

static bool check_settings(const slidestar_solver *solver, Kernel *kernel, Error *error) {
    bool is_textbook = solver->algorithm != ALGORITHM_AUTO && solver->algorithm != ALGORITHM_BEAM;
    if (solver->is_fast && is_textbook)
        return FAIL(error, ERROR_ARGUMENT, "the textbook algorithms always seek a proof, so they cannot be fast");
    if (solver->checkpoint && (solver->is_fast || solver->algorithm != ALGORITHM_AUTO))
        return FAIL(error, ERROR_ARGUMENT, "only the default algorithm's search for a proof can keep a checkpoint");
    if (solver->checkpoint && solver->is_multi_tile)
        return FAIL(error, ERROR_ARGUMENT, "a search in the multi-tile metric cannot keep a checkpoint");
    if (solver->is_multi_tile && !multi_planner_accepts(&solver->planner, solver->algorithm, solver->heuristic, error))
        return false;
    return check_rules(solver, error) && kernel_choose(kernel, error) &&
           planner_accepts(&solver->planner, solver->algorithm, solver->heuristic, error);
}

slidestar_status slidestar_validate_settings(const slidestar_solver *solver, slidestar_error *error) {
    Kernel kernel;
    Error cause;
    return check_settings(solver, &kernel, &cause) ? SLIDESTAR_OK : api_fail(&cause, error);
}

bool solver_request(slidestar_solver *solver, const Watch *watch, Request *request, Error *error) {
    *request = (Request){.algorithm = solver->algorithm,
                         .heuristic = solver->heuristic,
                         .supply = {.threads = solver_threads(solver),
                                    .memory_limit = solver_memory_limit(solver),
                                    .watch = watch,
                                    .note = report_note,
                                    .progress = report_build,
                                    .context = solver}};
    return check_settings(solver, &request->supply.kernel, error);
}

slidestar_status slidestar_set_cache(slidestar_solver *solver, const char *folder, slidestar_error *error) {
    Shelf *shelf = &solver->planner.shelf;
    Path path = {""};
    Error cause;
    if (folder && !((*folder || FAIL(&cause, ERROR_ARGUMENT, "the folder for tables has an empty name")) &&
                    path_format(&path, &cause, "%s", folder)))
        return api_fail(&cause, error);
    shelf->cache = path;
    shelf->cache_choice = folder ? CACHE_CHOSEN : CACHE_NONE;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_add_table(slidestar_solver *solver, const char *path, slidestar_error *error) {
    Watch watch = watch_unlimited();
    watch.cancelled = &solver->cancelled;
    Request request;
    Error cause;
    bool added = solver_request(solver, &watch, &request, &cause) &&
                 shelf_add_file(&solver->planner.shelf, path, &request.supply, &cause);
    return added ? SLIDESTAR_OK : api_fail(&cause, error);
}
