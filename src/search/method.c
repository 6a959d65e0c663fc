#include "src/search/method.h"

#include <string.h>

Cost problem_replay(const Problem *problem, const uint8_t *moves, int *count) {
    Tile tiles[MAX_CELLS];
    memcpy(tiles, problem->start, problem->puzzle->cells * sizeof *tiles);
    Cost cost = puzzle_play_to_goal(problem->puzzle, tiles, moves, count);
    return puzzle_is_goal(problem->puzzle, tiles) ? cost : -1;
}

bool problem_offer(const Problem *problem, const uint8_t *moves, int count, Result *result) {
    Cost cost = problem_replay(problem, moves, &count);
    return cost < 0 || result_offer_at_cost(result, moves, count, cost);
}
