#include "src/api/gauge.h"

#include <stdlib.h>
#include <string.h>

#include "src/puzzle/solvability.h"

bool gauge_open(Gauge *gauge, slidestar_solver *solver, int rows, int columns) {
    *gauge = (Gauge){.solver = solver, .watch = solver_watch(solver)};
    gauge->puzzle = solver_puzzle(solver, rows, columns, &gauge->error);
    return gauge->puzzle != NULL;
}

bool gauge_open_at(Gauge *gauge, slidestar_solver *solver, const slidestar_position *position) {
    if (!gauge_open(gauge, solver, position->rows, position->columns) ||
        !position_validate(position->rows, position->columns, position->tiles, &gauge->error))
        return false;
    if (!puzzle_is_solvable(gauge->puzzle, position->tiles))
        return FAIL(&gauge->error, ERROR_INPUT, "the position is unsolvable");
    return true;
}

slidestar_status gauge_close(Gauge *gauge, bool succeeded, slidestar_error *error) {
    free(gauge->puzzle);
    return succeeded ? SLIDESTAR_OK : api_fail(&gauge->error, error);
}

static bool fail_as_stopped(Gauge *gauge) {
    return FAIL(&gauge->error, ERROR_LIMIT, "%s before the proof was complete",
                atomic_load(&gauge->solver->cancelled) ? "the search was cancelled" : "the time limit was reached");
}

bool gauge_has_time(Gauge *gauge) {
    return !watch_expired(&gauge->watch) || fail_as_stopped(gauge);
}

bool gauge_distance(Gauge *gauge, const Tile *tiles, int shortest, int longest, int *distance) {
    Solution solution = {0};
    bool searched = gauge_has_time(gauge) && solver_search(gauge->solver, gauge->puzzle, tiles, shortest, longest,
                                                           &gauge->watch, &solution, &gauge->error);
    free(solution.answer.moves);
    if (!searched)
        return false;
    if (solution.outcome == OUTCOME_STOPPED)
        return fail_as_stopped(gauge);
    if (solution.outcome == OUTCOME_FULL)
        return FAIL(&gauge->error, ERROR_LIMIT, "the memory limit was reached before the proof was complete");
    *distance = solution.outcome == OUTCOME_OPTIMAL ? solution.answer.lower_bound : longest + 1;
    return true;
}

int gauge_reach(const Gauge *gauge) {
    const Puzzle *puzzle = gauge->puzzle;
    int side = puzzle->rows > puzzle->columns ? puzzle->rows : puzzle->columns;
    return gauge->solver->is_multi_tile && side > 1 ? side - 1 : 1;
}

bool gauge_play(const Gauge *gauge, Tile *tiles, Run run) {
    uint8_t moves[LONGEST_SIDE];
    return run.reach < LONGEST_SIDE &&
           puzzle_play(gauge->puzzle, tiles, memset(moves, run.way, run.reach), run.reach) == run.reach;
}

bool gauge_is_best(Gauge *gauge, const Tile *tiles, int distance, Run run, bool *best) {
    *best = false;
    Tile next[MOST_CELLS];
    memcpy(next, tiles, gauge->puzzle->cells * sizeof *tiles);
    if (distance == 0 || !gauge_play(gauge, next, run))
        return true;
    int next_distance;
    if (!gauge_distance(gauge, next, distance - 1, distance - 1, &next_distance))
        return false;
    *best = next_distance < distance;
    return true;
}
