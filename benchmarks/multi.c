#include "benchmarks/multi.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "benchmarks/answers.h"
#include "benchmarks/isolate.h"
#include "benchmarks/rules.h"
#include "pdb/multi/kind.h"
#include "platform/clock.h"
#include "src/api/solver.h"

typedef struct {
    const Run *run;
    Sample *sample;
    Error *error;
} Tally;

/* NULL on failure. */
static slidestar_solver *open_solver(const Settings *settings, int threads, Error *error) {
    slidestar_solver *solver = rules_solver(settings, error);
    if (!solver)
        return NULL;
    slidestar_set_metric(solver, SLIDESTAR_MULTI_TILE);
    slidestar_set_threads(solver, threads);
    slidestar_error cause;
    const char *folder = settings->shared.tables;
    if (!folder || slidestar_set_cache(solver, folder, &cause) == SLIDESTAR_OK || FAIL_LIBRARY(error, &cause))
        return solver;
    slidestar_free(solver);
    return NULL;
}

/* The library has replayed the moves and counted their runs. */
static bool receive(void *context, size_t index, const slidestar_result *result, const slidestar_error *cause) {
    Tally *tally = context;
    if (!result || result->verdict != SLIDESTAR_OPTIMAL) {
        return FAIL(tally->error, result ? ERROR_LIMIT : (ErrorCode)cause->status, "position %zu: %s", index + 1,
                    result ? result->message : cause->message);
    }
    double *values = tally->sample->values;
    values[MEASURE_NODES] += (double)result->nodes;
    values[MEASURE_EXPANDED] += (double)result->expanded;
    values[MEASURE_SETUP] += result->setup_seconds / tally->run->contestant->threads;
    values[MEASURE_SEARCH_MEMORY] = fmax(values[MEASURE_SEARCH_MEMORY], (double)result->peak_memory);
    values[MEASURE_TABLE_MEMORY] = (double)result->table_memory;
    snprintf(tally->sample->partition, sizeof tally->sample->partition, "%s", result->partition);
    return answers_check_length(tally->run, index, result->length, tally->error);
}

static bool try_solving(const Run *run, Sample *sample, Error *error) {
    double *values = sample->values, start = clock_now();
    values[MEASURE_NODES] = values[MEASURE_EXPANDED] = values[MEASURE_SETUP] = 0;
    slidestar_solver *solver = open_solver(run->contest->settings, run->contestant->threads, error);
    if (!solver)
        return false;
    error->code = ERROR_NONE;
    slidestar_solve_batch(solver, run->contest->positions.items + run->first, run->count, receive,
                          &(Tally){run, sample, error});
    values[MEASURE_SECONDS] = clock_now() - start;
    values[MEASURE_SEARCH] = values[MEASURE_SECONDS] - values[MEASURE_SETUP];
    values[MEASURE_PEAK_MEMORY] = own_peak_memory();
    slidestar_free(solver);
    return error->code == ERROR_NONE;
}

/* Gets the strongest set that the solver would build unasked. */
static bool fill_cache(const void *context, const char *scratch, void *result, Error *error) {
    (void)scratch, (void)result;
    const Contest *contest = context;
    slidestar_solver *solver = open_solver(contest->settings, 0, error);
    Puzzle *puzzle =
        solver ? solver_puzzle(solver, contest->suite.size.rows, contest->suite.size.columns, error) : NULL;
    Watch watch = watch_unlimited();
    Request request;
    bool filled = puzzle && solver_request(solver, &watch, &request, error);
    if (filled) {
        Frame frame = puzzle_frame(puzzle);
        Partition sets[MOST_PARTITIONS];
        const Partition *set = sets + multi_tile_sets(&frame, sets) - 1;
        while (set->only_on_request)
            set--;
        filled = shelf_obtain(&solver->stock->planner.shelf, set, &request.supply, &(TableSet){0}, error);
    }
    free(puzzle);
    slidestar_free(solver);
    return filled;
}

bool multi_enter(Contest *contest, Error *error) {
    if (contest->settings->against.count)
        return FAIL(error, ERROR_ARGUMENT, "--against is only for the single-tile metric");
    NumberList threads = suite_lineup(&contest->suite, contest->settings).threads;
    for (int index = 0; index < threads.count; index++) {
        Contestant method = {.name = "auto", .trial = try_solving, .threads = threads.items[index]};
        if (!contest_add(contest, &method, error))
            return false;
    }
    return isolate(fill_cache, contest, NULL, 0, error);
}
