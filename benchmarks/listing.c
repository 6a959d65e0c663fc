#include "benchmarks/listing.h"

#include <inttypes.h>
#include <string.h>

#include "benchmarks/answers.h"
#include "benchmarks/isolate.h"
#include "benchmarks/library.h"
#include "benchmarks/methods.h"
#include "platform/clock.h"

typedef struct {
    const slidestar_solver *rules;
    const slidestar_position *position;
    int length;
    uint64_t sound_count;
} Check;

static bool check_solution(void *context, const char *moves) {
    Check *check = context;
    check->sound_count +=
        (int)strlen(moves) == check->length && answers_reach_goal(check->rules, check->position, moves);
    return true;
}

static bool ignore_solution(void *context, const char *moves) {
    (void)context, (void)moves;
    return true;
}

/* The count that is timed is compared with a second list, whose solutions are replayed. */
static bool list_one(const Run *run, slidestar_solver *solver, size_t index, slidestar_solution_receiver *receiver,
                     Sample *sample, Error *error) {
    size_t number = run->first + index + 1;
    Check check = {run->contest->rules, &run->contest->positions.items[number - 1], 0, 0};
    slidestar_result *result;
    slidestar_error cause;
    double start = clock_now();
    if (slidestar_solve(solver, check.position, &result, &cause) != SLIDESTAR_OK)
        return FAIL(error, (ErrorCode)cause.status, "position %zu: %s", number, cause.message);
    check.length = result->length;
    bool is_proven =
        result->verdict == SLIDESTAR_OPTIMAL || FAIL(error, ERROR_LIMIT, "position %zu: %s", number, result->message);
    slidestar_release(result);
    if (!is_proven)
        return false;
    uint64_t count, again;
    slidestar_status status = slidestar_list_solutions(solver, check.position, receiver, NULL, &count, &cause);
    sample->values[MEASURE_SECONDS] += clock_now() - start;
    sample->values[MEASURE_SOLUTIONS] += (double)count;
    if (status != SLIDESTAR_OK ||
        slidestar_list_solutions(solver, check.position, check_solution, &check, &again, &cause) != SLIDESTAR_OK)
        return FAIL(error, (ErrorCode)cause.status, "position %zu: %s", number, cause.message);
    if (count != again || count != check.sound_count) {
        return FAIL(error, ERROR_WRONG_ANSWER, "position %zu: %" PRIu64 " solutions, but %" PRIu64 " were replayed",
                    number, count, check.sound_count);
    }
    return answers_check_length(run, index, check.length, error);
}

static bool list_all(const Run *run, slidestar_solution_receiver *receiver, Sample *sample, Error *error) {
    slidestar_solver *solver = library_solver(run, error);
    sample->values[MEASURE_SECONDS] = sample->values[MEASURE_SOLUTIONS] = 0;
    bool sound = solver != NULL;
    for (size_t index = 0; sound && index < run->count; index++)
        sound = list_one(run, solver, index, receiver, sample, error);
    slidestar_free(solver);
    sample->values[MEASURE_PEAK_MEMORY] = own_peak_memory();
    return sound;
}

static bool try_counting(const Run *run, Sample *sample, Error *error) {
    return list_all(run, NULL, sample, error);
}

static bool try_listing(const Run *run, Sample *sample, Error *error) {
    return list_all(run, ignore_solution, sample, error);
}

bool listing_enter(Contest *contest, Error *error) {
    return methods_enter(contest, error) &&
           contest_add(contest, &(Contestant){.name = "count", .trial = try_counting, .threads = 1}, error) &&
           contest_add(contest, &(Contestant){.name = "list", .trial = try_listing, .threads = 1}, error);
}
