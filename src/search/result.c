#include "src/search/result.h"

#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"

static bool is_improvement(const Result *result, Cost cost) {
    return !result->best.moves || cost < result->best.cost;
}

char *solution_letters(const Solution *solution) {
    char *letters = calloc((size_t)solution->count + 1, 1);
    for (int index = 0; letters && index < solution->count; index++)
        letters[index] = MOVE_LETTERS[solution->moves[index]];
    return letters;
}

bool result_offer_at_cost(Result *result, const uint8_t *moves, int count, Cost cost) {
    if (!is_improvement(result, cost))
        return true;
    uint8_t *copy = calloc((size_t)count + 1, 1);
    if (!copy)
        return false;
    if (count > 0)
        memcpy(copy, moves, count);
    free(result->best.moves);
    result->best = (Solution){.moves = copy, .count = count, .cost = cost};
    return true;
}

bool result_offer(Result *result, const Puzzle *puzzle, const uint8_t *moves, int count) {
    return result_offer_at_cost(result, moves, count, puzzle_cost(puzzle, moves, count));
}

bool result_offer_backward(Result *result, const Puzzle *puzzle, const uint8_t *moves, int count) {
    Cost cost = puzzle_cost(puzzle, moves, count);
    if (!is_improvement(result, cost))
        return true;
    if (!result_offer_at_cost(result, moves, count, cost))
        return false;
    for (int index = 0; index < count; index++)
        result->best.moves[index] = move_opposite(moves[count - 1 - index]);
    return true;
}

Outcome result_offer_optimum(Result *result, const Puzzle *puzzle, const uint8_t *moves, int count) {
    result_raise_bound(result, puzzle_cost(puzzle, moves, count));
    return result_offer(result, puzzle, moves, count) ? OUTCOME_OPTIMAL : OUTCOME_MEMORY_LIMIT;
}

void result_release(Result *result) {
    free(result->best.moves);
    result->best = (Solution){0};
}

void result_add_work(Result *result, const Result *part) {
    result->nodes += part->nodes;
    result->expanded += part->expanded;
    result->setup_seconds += part->setup_seconds;
}

bool limits_poll(const Limits *limits, const Result *result, uint64_t nodes, uint64_t expected_nodes) {
    if (limits_report_is_due(limits)) {
        char *letters =
            result == limits->monitor->answer && result->best.moves ? solution_letters(&result->best) : NULL;
        slidestar_event event = {
            .kind = SLIDESTAR_EVENT_SEARCH,
            .message = "",
            .bound = (int)(limits->dearest_move ? result->lower_bound / limits->dearest_move : result->lower_bound),
            .best = limits->dearest_move ? result->best.count : (int)result->best.cost,
            .moves = letters,
            .nodes = nodes,
            .seconds = clock_now() - limits->monitor->start,
            .seconds_left = -1};
        if (nodes && expected_nodes > nodes)
            event.seconds_left = event.seconds * (double)(expected_nodes - nodes) / (double)nodes;
        limits_notify(limits, &event);
        free(letters);
    }
    return !limits_expired(limits);
}

void error_name_limit(Error *error, Outcome outcome, const Limits *limits, const char *ending) {
    if (outcome == OUTCOME_MEMORY_LIMIT)
        error_format(error, SLIDESTAR_MEMORY_LIMIT, "the memory limit was reached%s", ending);
    else if (limits_cancelled(limits))
        error_format(error, SLIDESTAR_CANCELLED, "the search was cancelled%s", ending);
    else
        error_format(error, SLIDESTAR_TIME_LIMIT, "the time limit was reached%s", ending);
}
