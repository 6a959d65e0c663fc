/* The public functions that are built on solving: estimates, hints, grades, all solutions and scrambles. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "src/analysis/all_solutions.h"
#include "src/analysis/estimate.h"
#include "src/analysis/hint.h"
#include "src/analysis/review.h"
#include "src/analysis/scramble.h"
#include "src/api/call.h"
#include "src/puzzle/solvability.h"

typedef struct {
    Call call;
    Monitor monitor;
    Puzzle *puzzle;
    DistanceOracle oracle;
} OracleCall;

/* Begins the call, starts the clock and counts the thread as busy. Call `end` whether or not this succeeds. */
static bool begin(OracleCall *call, slidestar_solver *solver, int rows, int columns) {
    call_begin(&call->call, solver);
    solver->shared->state.busy_threads++;
    Request request = call_request(&call->call, &call->monitor);
    call->oracle = oracle_for(NULL, &request, &solver->last_solution);
    call->oracle.puzzle = call->puzzle = solver_puzzle(solver, rows, columns, &call->oracle.error);
    return call->puzzle != NULL;
}

/* The same for a caller's position, which must be valid and solvable. */
static bool begin_at(OracleCall *call, slidestar_solver *solver, const slidestar_position *position) {
    Error *error = &call->oracle.error;
    return begin(call, solver, position->rows, position->columns) &&
           position_validate(position->rows, position->columns, position->tiles, error) &&
           (puzzle_is_solvable(call->puzzle, position->tiles) ||
            FAIL(error, SLIDESTAR_NO_SOLUTION, "the position is unsolvable"));
}

static slidestar_status end(OracleCall *call, bool succeeded, slidestar_error *error) {
    call->call.solver->shared->state.busy_threads--;
    free(call->puzzle);
    return succeeded ? SLIDESTAR_OK : call_fail(&call->call, &call->oracle.error, error);
}

slidestar_status slidestar_estimate(slidestar_solver *solver, const slidestar_position *position, double *estimate,
                                    const char **heuristic, slidestar_error *error) {
    if (!solver || !position || !estimate)
        return FAIL_NULL(error);
    OracleCall call;
    Estimation found;
    Error *cause = &call.oracle.error;
    bool is_known = begin(&call, solver, position->rows, position->columns) &&
                    position_validate(position->rows, position->columns, position->tiles, cause) &&
                    estimate_position(&call.oracle.request, call.puzzle, position->tiles, &found, cause);
    if (is_known)
        *estimate = found.value * call.puzzle->cost_unit;
    if (is_known && heuristic)
        *heuristic = found.heuristic;
    return end(&call, is_known, error);
}

slidestar_status slidestar_hint(slidestar_solver *solver, const slidestar_position *position, char **moves,
                                slidestar_error *error) {
    if (moves)
        *moves = NULL;
    if (!solver || !position || !moves)
        return FAIL_NULL(error);
    OracleCall call;
    int length;
    if (begin_at(&call, solver, position) && oracle_distance(&call.oracle, position->tiles, 0, INT_MAX, &length))
        *moves = hint_best_moves(&call.oracle, position->tiles, length);
    return end(&call, *moves != NULL, error);
}

slidestar_status slidestar_grade(slidestar_solver *solver, const slidestar_position *position, const char *moves,
                                 int *distances, slidestar_error *error) {
    if (!solver || !position || !moves || !distances)
        return FAIL_NULL(error);
    OracleCall call;
    bool graded = begin_at(&call, solver, position) && hint_grade(&call.oracle, position->tiles, moves, distances);
    return end(&call, graded, error);
}

/* The one block that the caller gets; NULL when out of memory. */
static slidestar_grades *publish_review(const Review *review) {
    size_t places = review->length + 1, text_size = places;
    for (size_t place = 0; place < places; place++)
        text_size += review->better[place].reach;
    slidestar_grades *grades = calloc(1, sizeof *grades + places * (sizeof(char *) + sizeof(int)) + text_size);
    if (!grades)
        return NULL;
    const char **better = (const char **)(grades + 1);
    int *distances = memcpy((void *)(better + places), review->distances, places * sizeof *distances);
    char *text = (char *)(distances + places);
    for (size_t place = 0; place < places; place++) {
        Run run = review->better[place];
        better[place] = memset(text, MOVE_LETTERS[run.way], run.reach);
        text += run.reach + 1;
    }
    *grades = (slidestar_grades){.length = review->length,
                                 .distances = distances,
                                 .better = better,
                                 .lower_bound = review->lower_bound,
                                 .proven = review->is_proven};
    return grades;
}

slidestar_status slidestar_review(slidestar_solver *solver, const slidestar_position *position, const char *moves,
                                  slidestar_grades **grades, slidestar_error *error) {
    if (grades)
        *grades = NULL;
    if (!solver || !position || !moves || !grades)
        return FAIL_NULL(error);
    OracleCall call;
    Review review = {0};
    if (begin_at(&call, solver, position) && review_moves(&call.oracle, position->tiles, moves, &review)) {
        *grades = publish_review(&review);
        if (!*grades)
            error_no_memory(&call.oracle.error);
    }
    review_release(&review);
    return end(&call, *grades != NULL, error);
}

static bool measure(void *oracle, const Tile *tiles, int distance, bool *is_that_far) {
    int found;
    if (!oracle_distance(oracle, tiles, distance, distance, &found))
        return false;
    *is_that_far = found == distance;
    return true;
}

slidestar_status slidestar_list_solutions(slidestar_solver *solver, const slidestar_position *position,
                                          slidestar_solution_receiver *receiver, void *context, uint64_t *count,
                                          slidestar_error *error) {
    if (count)
        *count = 0;
    if (!solver || !position || !count)
        return FAIL_NULL(error);
    OracleCall call;
    int length;
    if (!begin_at(&call, solver, position) || !oracle_distance(&call.oracle, position->tiles, 0, INT_MAX, &length))
        return end(&call, false, error);
    /* The counts get half of the memory that the tables leave, and the oracle's searches get the rest. */
    const Limits *limits = &call.oracle.request.limits;
    Listing listing = {.puzzle = call.puzzle,
                       .memory_limit = store_memory_left(solver_store(solver), limits->max_memory) / 2,
                       .limits = limits,
                       .measure = measure,
                       .measure_context = &call.oracle,
                       .receive = receiver,
                       .receive_context = context};
    return end(&call, all_solutions(&listing, position->tiles, length, count, &call.oracle.error), error);
}

slidestar_status slidestar_scramble(slidestar_solver *solver, int rows, int columns, int length, uint64_t *seed,
                                    uint16_t *tiles, slidestar_error *error) {
    if (!solver || !seed || !tiles)
        return FAIL_NULL(error);
    OracleCall call;
    Random random = {.state = *seed};
    bool scrambled = begin(&call, solver, rows, columns) && scramble(&call.oracle, &random, length, tiles);
    *seed = random.state;
    return end(&call, scrambled, error);
}

slidestar_status slidestar_scramble_between(slidestar_solver *solver, int rows, int columns, int shortest, int longest,
                                            uint64_t *seed, uint16_t *tiles, int *length, slidestar_error *error) {
    if (!solver || !seed || !tiles || !length)
        return FAIL_NULL(error);
    OracleCall call;
    Random random = {.state = *seed};
    bool scrambled = begin(&call, solver, rows, columns) &&
                     scramble_between(&call.oracle, &random, shortest, longest, tiles, length);
    *seed = random.state;
    return end(&call, scrambled, error);
}
