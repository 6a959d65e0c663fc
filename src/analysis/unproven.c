#include "src/analysis/unproven.h"

#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"
#include "platform/random.h"

#define DEFAULT_SECONDS 1.0

void set_default_deadline(Limits *limits) {
    if (!isfinite(limits->deadline))
        limits->deadline = clock_now() + DEFAULT_SECONDS;
}

Outcome solve_unproven(const Request *request, const Problem *problem, double share, Result *result, Error *error) {
    SolveSettings settings = *request->settings;
    settings.algorithm = SLIDESTAR_ALGORITHM_AUTO;
    settings.is_fast = share == 0;
    settings.is_proof_only = false;
    settings.checkpoint = NULL;
    settings.tolerance = 0;
    Request own = {.settings = &settings,
                   .state = request->state,
                   .limits = limits_for_share(&request->limits, settings.is_fast ? 1 : share)};
    return solve_problem(&own, &(Problem){.puzzle = problem->puzzle, .start = problem->start, .max_cost = MAX_COST},
                         result, error);
}

static uint64_t hash_of_cell(const Walker *walker, int cell) {
    Tile tile = walker->tiles[cell];
    return random_mix((uint64_t)(cell + 1) << 32 | (tile ? puzzle_class(walker->puzzle, tile) + 1U : 0));
}

Walker walker_start(const Puzzle *puzzle, const Tile *start, Tile *tiles) {
    memcpy(tiles, start, puzzle->cells * sizeof *tiles);
    Walker walker = {.puzzle = puzzle, .tiles = tiles, .blank = position_blank(tiles)};
    for (int cell = 0; cell < puzzle->cells; cell++)
        walker.hash ^= hash_of_cell(&walker, cell);
    return walker;
}

void walker_step(Walker *walker, Move move) {
    int from = walker->blank, to = walker->puzzle->neighbour[from][move];
    walker->hash ^= hash_of_cell(walker, from) ^ hash_of_cell(walker, to);
    walker->tiles[from] = walker->tiles[to];
    walker->tiles[to] = 0;
    walker->blank = to;
    walker->hash ^= hash_of_cell(walker, from) ^ hash_of_cell(walker, to);
}
