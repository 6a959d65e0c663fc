/* Every shortest solution, with the solver's method as the judge of distances. */
#include <stdlib.h>
#include <string.h>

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

/* The multi-tile metric has few shortest solutions, so there each is simply followed to its end. */
typedef struct {
    Gauge *gauge;
    slidestar_solution_receiver *receiver;
    void *context;
    uint64_t count;
    bool has_enough;
    char *moves;
} RunListing;

/* Lists the ways on from `tiles`, whose moves begin at `end`. Only moves along another axis than `last` can be best. */
static bool follow_runs(RunListing *listing, const Tile *tiles, int distance, Move last, char *end) {
    Gauge *gauge = listing->gauge;
    if (distance == 0) {
        *end = '\0';
        listing->count++;
        listing->has_enough = listing->receiver && !listing->receiver(listing->context, listing->moves);
        return true;
    }
    size_t size = gauge->puzzle->cells * sizeof *tiles;
    Tile *next = malloc(size);
    bool sound = next || FAIL_MEMORY(&gauge->error);
    for (Run run = {0}; run.way < MOVE_COUNT; run.way++) {
        int most_reach = run.way == last || move_opposite(run.way) == last ? 0 : gauge_reach(gauge);
        for (run.reach = 1; sound && !listing->has_enough && run.reach <= most_reach; run.reach++) {
            bool best;
            sound = gauge_is_best(gauge, tiles, distance, run, &best);
            if (!sound || !best)
                continue;
            gauge_play(gauge, memcpy(next, tiles, size), run);
            memset(end, MOVE_LETTERS[run.way], run.reach);
            sound = follow_runs(listing, next, distance - 1, run.way, end + run.reach);
        }
    }
    free(next);
    return sound;
}

static bool list_runs(RunListing listing, const Tile *tiles, int length, uint64_t *count) {
    listing.moves = malloc((size_t)length * gauge_reach(listing.gauge) + 1);
    bool listed = listing.moves ? follow_runs(&listing, tiles, length, MOVE_COUNT, listing.moves)
                                : FAIL_MEMORY(&listing.gauge->error);
    free(listing.moves);
    *count = listing.count;
    return listed;
}

slidestar_status slidestar_list_solutions(slidestar_solver *solver, const slidestar_position *position, int length,
                                          slidestar_solution_receiver *receiver, void *context, uint64_t *count,
                                          slidestar_error *error) {
    *count = 0;
    Gauge gauge;
    bool listed = gauge_open_at(&gauge, solver, position) && confirm_length(&gauge, position->tiles, length);
    if (listed && solver->is_multi_tile) {
        listed = list_runs((RunListing){&gauge, receiver, .context = context}, position->tiles, length, count);
    } else if (listed) {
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
