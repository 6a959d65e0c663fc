#include "benchmarks/quick.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "benchmarks/answers.h"
#include "benchmarks/isolate.h"
#include "benchmarks/library.h"

static int manhattan(const slidestar_position *position, const uint16_t *goal) {
    int cells = position->rows * position->columns, columns = position->columns, sum = 0;
    uint16_t home[MOST_CELLS];
    for (int cell = 0; cell < cells; cell++)
        home[goal[cell]] = cell;
    for (int cell = 0; cell < cells; cell++) {
        int tile = position->tiles[cell];
        if (tile)
            sum += abs(cell / columns - home[tile] / columns) + abs(cell % columns - home[tile] % columns);
    }
    return sum;
}

static bool check_result(const Run *run, size_t index, const slidestar_result *result, Error *error) {
    const Contest *contest = run->contest;
    int optimum = contest->testimonies[index].length;
    if (result->length != (int)strlen(result->moves) ||
        !answers_reach_goal(contest->rules, &contest->positions.items[index], result->moves))
        return FAIL(error, ERROR_WRONG_ANSWER, "position %zu: '%.200s' is not a solution", index + 1, result->moves);
    if (optimum != LENGTH_UNKNOWN && (optimum < result->lower_bound || optimum > result->length)) {
        return FAIL(error, ERROR_WRONG_ANSWER, "position %zu: from %d to %d moves, but the optimum is %d", index + 1,
                    result->lower_bound, result->length, optimum);
    }
    return true;
}

static bool solve_one(const Run *run, slidestar_solver *solver, size_t index, Sample *sample, Error *error) {
    const slidestar_position *position = &run->contest->positions.items[index];
    uint16_t goal[MOST_CELLS];
    slidestar_result *result;
    slidestar_error cause;
    if (slidestar_get_goal(solver, position->rows, position->columns, goal, &cause) != SLIDESTAR_OK ||
        slidestar_solve(solver, position, &result, &cause) != SLIDESTAR_OK)
        return FAIL(error, (ErrorCode)cause.status, "position %zu: %s", index + 1, cause.message);
    double *values = sample->values;
    values[MEASURE_SECONDS] += result->seconds;
    values[MEASURE_SETUP] += result->setup_seconds;
    values[MEASURE_NODES] += (double)result->nodes;
    values[MEASURE_EXPANDED] += (double)result->expanded;
    values[MEASURE_SEARCH_MEMORY] = fmax(values[MEASURE_SEARCH_MEMORY], (double)result->peak_memory);
    values[MEASURE_TABLE_MEMORY] = fmax(values[MEASURE_TABLE_MEMORY], (double)result->table_memory);
    values[MEASURE_LENGTH] += (double)result->length / (double)run->count;
    values[MEASURE_MANHATTAN] += (double)manhattan(position, goal) / (double)run->count;
    bool sound = check_result(run, index, result, error);
    slidestar_release(result);
    return sound;
}

bool quick_try(const Run *run, Sample *sample, Error *error) {
    slidestar_solver *solver = library_solver(run, error);
    if (!solver)
        return false;
    slidestar_set_fast(solver, run->contestant->algorithm != SLIDESTAR_BEAM);
    double *values = sample->values;
    memset(values, 0, sizeof sample->values);
    bool sound = true;
    for (size_t index = 0; sound && index < run->count; index++)
        sound = solve_one(run, solver, run->first + index, sample, error);
    slidestar_free(solver);
    values[MEASURE_SEARCH] = values[MEASURE_SECONDS] - values[MEASURE_SETUP];
    values[MEASURE_PEAK_MEMORY] = own_peak_memory();
    values[MEASURE_SOLUTIONS] = NAN;
    return sound;
}

bool quick_enter(Contest *contest, Error *error) {
    Contestant fast = {.name = "fast", .trial = quick_try, .threads = 1};
    Contestant beam = {.name = "beam", .trial = quick_try, .algorithm = SLIDESTAR_BEAM, .threads = 1};
    return contest_add(contest, &fast, error) &&
           (contest->settings->shared.time_limit == 0 || contest_add(contest, &beam, error));
}
