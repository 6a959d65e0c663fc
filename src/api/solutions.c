/* Every shortest solution, with the solver's method as the judge of distances. */
#include "src/api/gauge.h"
#include "src/search/all_solutions.h"

static bool judge(void *context, const Tile *tiles, int distance, bool *is_that_far) {
    int found;
    if (!gauge_distance(context, tiles, distance, distance, &found))
        return false;
    *is_that_far = found == distance;
    return true;
}

/* A caller's word for the optimum is not taken: a length that is too great would list detours as shortest. */
static bool confirm_length(Gauge *gauge, const Tile *tiles, int length) {
    int found = -1;
    if (length >= 0 && !gauge_distance(gauge, tiles, 0, length, &found))
        return false;
    if (length < 0 || found != length)
        return FAIL(&gauge->error, ERROR_ARGUMENT, "the position's shortest solutions are not of length %d", length);
    return true;
}

/* Half of what the tables leave; the judge's searches need the rest. */
static size_t memory_for_counts(slidestar_solver *solver) {
    size_t limit = solver_memory_limit(solver), held = solver->planner.shelf.bytes;
    return limit > held ? (limit - held) / 2 : 0;
}

slidestar_status slidestar_list_solutions(slidestar_solver *solver, const slidestar_position *position, int length,
                                          slidestar_solution_receiver *receiver, void *context, uint64_t *count,
                                          slidestar_error *error) {
    *count = 0;
    Gauge gauge;
    bool listed = gauge_open_at(&gauge, solver, position) && confirm_length(&gauge, position->tiles, length);
    if (listed) {
        Listing listing = {.puzzle = gauge.puzzle,
                           .slides_runs = solver->is_multi_tile,
                           .memory_limit = memory_for_counts(solver),
                           .watch = &gauge.watch,
                           .judge = judge,
                           .judge_context = &gauge,
                           .receive = receiver,
                           .receive_context = context};
        listed = all_solutions(&listing, position->tiles, length, count, &gauge.error);
    }
    return gauge_close(&gauge, listed, error);
}
