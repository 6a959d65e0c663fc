#include "benchmarks/rubik15.h"

#include <string.h>

#include "benchmarks/answers.h"
#include "benchmarks/isolate.h"
#include "platform/clock.h"
#include "src/api/solver.h"
#include "src/rubik15/tables.h"

bool generate_rubik(const Deal *deal, Positions *positions, Error *error) {
    uint64_t seed = deal->seed;
    for (size_t index = 0; index < deal->count; index++) {
        slidestar_rubik15 position = slidestar_rubik15_scramble(&seed);
        uint16_t tiles[FRAME_CELLS];
        for (int cell = 0; cell < FRAME_CELLS; cell++)
            tiles[cell] = position.cells[cell];
        if (!positions_add(positions, &(slidestar_position){FRAME_SIDE, FRAME_SIDE, tiles}, LENGTH_UNKNOWN, error))
            return false;
    }
    return true;
}

static slidestar_solver *open_solver(const Settings *settings, const char *cache, Error *error) {
    slidestar_solver *solver = rules_solver(settings, error);
    slidestar_error cause;
    if (!solver || !cache || slidestar_set_cache(solver, cache, &cause) == SLIDESTAR_OK)
        return solver;
    error_format(error, (ErrorCode)cause.status, "%s", cause.message);
    slidestar_free(solver);
    return NULL;
}

static bool check_answer(const Run *run, slidestar_rubik15 position, const slidestar_result *result, Error *error) {
    if (*result->message)
        return FAIL(error, ERROR_LIMIT, "position %zu: %s", run->first + 1, result->message);
    slidestar_rubik15 goal = slidestar_rubik15_get_goal(SLIDESTAR_RUBIK15_STANDARD);
    size_t played;
    if (slidestar_rubik15_play(&position, result->moves, &played, NULL) != SLIDESTAR_OK ||
        (int)played != result->length || memcmp(&position, &goal, sizeof goal) != 0)
        return FAIL(error, ERROR_WRONG_ANSWER, "position %zu: the moves do not solve it", run->first + 1);
    if (result->verdict == SLIDESTAR_OPTIMAL)
        return answers_check_length(run, 0, result->length, error);
    int optimum = run->contest->testimonies[run->first].length;
    return optimum == LENGTH_UNKNOWN || (result->lower_bound <= optimum && optimum <= result->length) ||
           FAIL(error, ERROR_WRONG_ANSWER, "position %zu: %d moves and at least %d, but the optimum was %d",
                run->first + 1, result->length, result->lower_bound, optimum);
}

static void take_sample(const slidestar_result *result, double seconds, Sample *sample) {
    double *values = sample->values;
    values[MEASURE_SECONDS] = seconds;
    values[MEASURE_SETUP] = result->setup_seconds;
    values[MEASURE_SEARCH] = seconds - result->setup_seconds;
    values[MEASURE_NODES] = (double)result->nodes;
    values[MEASURE_EXPANDED] = (double)result->expanded;
    values[MEASURE_PEAK_MEMORY] = own_peak_memory();
    values[MEASURE_SEARCH_MEMORY] = (double)result->peak_memory;
    values[MEASURE_TABLE_MEMORY] = (double)result->table_memory;
    snprintf(sample->partition, sizeof sample->partition, "%s", result->partition);
}

/* One position with a new solver, which has to map its tables. */
static bool try_position(const Run *run, Sample *sample, Error *error) {
    const Settings *settings = run->contest->settings;
    slidestar_rubik15 position;
    for (int cell = 0; cell < FRAME_CELLS; cell++)
        position.cells[cell] = run->contest->positions.items[run->first].tiles[cell];
    double start = clock_now();
    slidestar_solver *solver =
        open_solver(settings, run->contestant->cache == CACHE_EMPTY ? run->scratch : settings->shared.tables, error);
    if (!solver)
        return false;
    slidestar_set_threads(solver, run->contestant->threads);
    slidestar_set_fast(solver, run->contestant->algorithm == SLIDESTAR_BEAM);
    slidestar_result *result;
    slidestar_error cause;
    bool sound =
        slidestar_rubik15_solve(solver, &position, SLIDESTAR_RUBIK15_STANDARD, &result, &cause) == SLIDESTAR_OK ||
        FAIL_LIBRARY(error, &cause);
    if (sound)
        take_sample(result, clock_now() - start, sample);
    sound = sound && check_answer(run, position, result, error);
    slidestar_release(result);
    slidestar_free(solver);
    return sound;
}

/* Adds the sets up to the one that is named. */
static bool warm_cache(const void *context, const char *scratch, void *result, Error *error) {
    (void)scratch, (void)result;
    const Contest *contest = context;
    const char *name = contest->settings->partition ? contest->settings->partition : contest->suite.partition;
    Tier last = 0;
    while (last < TIERS && strcmp(rubik_goal_set(last).name, name) != 0)
        last++;
    if (last == TIERS)
        return FAIL(error, ERROR_ARGUMENT, "there is no partition '%.40s' for rubik15; it has small, medium, large",
                    name);
    slidestar_solver *solver = open_solver(contest->settings, contest->settings->shared.tables, error);
    Watch watch = watch_unlimited();
    Request request;
    bool ready = solver && solver_request(solver, &watch, &request, error);
    request.supply.memory_limit = SIZE_MAX;
    for (Tier tier = 0; ready && tier <= last; tier++) {
        Partition partition = rubik_goal_set(tier);
        TableSet set;
        ready = shelf_obtain(&solver->stock->planner.shelf, &partition, &request.supply, &set, error);
    }
    slidestar_free(solver);
    return ready;
}

bool rubik_enter(Contest *contest, Error *error) {
    Lineup lineup = suite_lineup(&contest->suite, contest->settings);
    bool wants_warm = false;
    for (const int *cache = lineup.caches.items; cache < lineup.caches.items + lineup.caches.count; cache++) {
        wants_warm |= *cache == CACHE_WARM;
        for (int index = 0; index <= lineup.threads.count; index++) {
            bool is_fast = index == lineup.threads.count;
            Contestant method = {.trial = try_position,
                                 .algorithm = is_fast ? SLIDESTAR_BEAM : SLIDESTAR_ALGORITHM_AUTO,
                                 .cache = *cache,
                                 .threads = lineup.threads.items[is_fast ? 0 : index]};
            snprintf(method.name, sizeof method.name, "%s%s", is_fast ? "fast" : "optimal",
                     *cache == CACHE_EMPTY ? ", empty cache" : "");
            if (!contest_add(contest, &method, error))
                return false;
        }
    }
    char nothing;
    return !wants_warm || isolate(warm_cache, contest, &nothing, 0, error);
}
