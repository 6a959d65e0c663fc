/* A solver's life, and that of the tables which it shares with its clones. */
#include "src/api/solver.h"

#include <math.h>
#include <stdlib.h>

#include "src/api/call.h"

const char *slidestar_version(void) {
    return PACKAGE_VERSION;
}

void slidestar_release(void *block) {
    free(block);
}

slidestar_solver *slidestar_new(void) {
    slidestar_solver *solver = calloc(1, sizeof *solver);
    SharedState *shared = calloc(1, sizeof *shared);
    if (!solver || !shared) {
        free(solver);
        free(shared);
        return NULL;
    }
    shared->users = 1;
    solve_state_init(&shared->state);
    solver->shared = shared;
    last_solution_init(&solver->last_solution);
    plans_init(&solver->plans);
    mutex_init(&solver->callback_lock);
    return solver;
}

slidestar_solver *slidestar_clone(const slidestar_solver *original) {
    slidestar_solver *solver = original ? malloc(sizeof *solver) : NULL;
    if (!solver)
        return NULL;
    const Puzzle *goal = original->custom_goal;
    *solver = (slidestar_solver){
        .shared = original->shared, .settings = original->settings, .custom_goal = goal ? puzzle_copy(goal) : NULL};
    solver->settings.checkpoint = NULL; /* A checkpoint is for one search. */
    if (!rules_copy(&solver->rules, &original->rules) || (goal && !solver->custom_goal)) {
        rules_release(&solver->rules);
        free(solver->custom_goal);
        free(solver);
        return NULL;
    }
    solver->shared->users++;
    last_solution_init(&solver->last_solution);
    plans_init(&solver->plans);
    mutex_init(&solver->callback_lock);
    return solver;
}

void slidestar_free(slidestar_solver *solver) {
    if (!solver)
        return;
    if (--solver->shared->users == 0) {
        solve_state_release(&solver->shared->state);
        free(solver->shared);
    }
    last_solution_release(&solver->last_solution);
    plans_release(&solver->plans);
    mutex_destroy(&solver->callback_lock);
    rules_release(&solver->rules);
    free(solver->checkpoint);
    free(solver->custom_goal);
    free(solver);
}

/* A clone may be searching, and it reads the store's settings without a lock. */
static bool check_unshared(const slidestar_solver *solver, Error *error) {
    return solver->shared->users == 1 ||
           FAIL(error, SLIDESTAR_BAD_ARGUMENT, "the tables are shared: choose them before the solver is cloned");
}

static bool copy_folder(const char *folder, Path *path, Error *error) {
    if (!*folder)
        return FAIL(error, SLIDESTAR_BAD_ARGUMENT, "the folder for tables has an empty name");
    return path_format(path, error, "%s", folder);
}

slidestar_status slidestar_set_cache(slidestar_solver *solver, const char *folder, slidestar_error *error) {
    if (!solver)
        return FAIL_NULL(error);
    Path path = {.text = ""};
    Error cause;
    if (!check_unshared(solver, &cause) || (folder && !copy_folder(folder, &path, &cause)))
        return api_fail(&cause, error);
    TableStore *store = &solver->shared->state.store;
    store->cache = path;
    store->cache_choice = folder ? CACHE_CHOSEN : CACHE_NONE;
    return SLIDESTAR_OK;
}

slidestar_status slidestar_add_table(slidestar_solver *solver, const char *path, slidestar_error *error) {
    if (!solver || !path)
        return FAIL_NULL(error);
    Call call;
    call_begin(&call, solver);
    Monitor monitor;
    Request request = call_request(&call, &monitor);
    request.limits.deadline = INFINITY; /* The time limit is for solving. */
    Error cause;
    bool added = check_unshared(solver, &cause) && request_check(&request, &cause) &&
                 store_add_file(&request.state->store, path, &request.limits, &cause);
    return added ? SLIDESTAR_OK : call_fail(&call, &cause, error);
}

const TableStore *solver_store(const slidestar_solver *solver) {
    return &solver->shared->state.store;
}

void solver_set_distributor(slidestar_solver *solver, struct Distributor *distributor) {
    solver->shared->state.distributor = distributor;
}
