#include "benchmarks/answers.h"

#include <stdlib.h>
#include <string.h>

bool answers_check_length(const Run *run, size_t index, double length, Error *error) {
    size_t number = run->first + index + 1;
    Testimony *earlier = &run->contest->testimonies[number - 1];
    if (earlier->length == LENGTH_UNKNOWN && length <= INT32_MAX)
        *earlier = (Testimony){(int)length, run->contestant};
    return length == earlier->length ||
           FAIL(error, ERROR_WRONG_ANSWER, "position %zu: length %g, but %s gives %d", number, length,
                earlier->witness ? earlier->witness->name : "the suite", earlier->length);
}

bool answers_reach_goal(const slidestar_solver *rules, const slidestar_position *position, const char *moves) {
    uint16_t tiles[MOST_CELLS], goal[MOST_CELLS];
    size_t played;
    return slidestar_play(rules, position, moves, tiles, &played, NULL) == SLIDESTAR_OK && played == strlen(moves) &&
           slidestar_get_goal(rules, position->rows, position->columns, goal, NULL) == SLIDESTAR_OK &&
           memcmp(tiles, goal, sizeof *tiles * position->rows * position->columns) == 0;
}

static bool check_solution(const Run *run, size_t index, char *line, Error *error) {
    line[strcspn(line, "\n")] = '\0';
    char *end;
    long length = strtol(line, &end, 10);
    const char *moves = end + (*end == ' ');
    if (end == line || length != (long)strlen(moves) ||
        !answers_reach_goal(run->contest->rules, &run->contest->positions.items[run->first + index], moves)) {
        return FAIL(error, ERROR_WRONG_ANSWER, "position %zu: '%.200s' is not a solution", run->first + index + 1,
                    line);
    }
    return answers_check_length(run, index, (double)length, error);
}

bool answers_check_solutions(const Run *run, FILE *lines, Error *error) {
    char *line = NULL;
    size_t capacity = 0, count = 0;
    bool sound = true;
    for (; sound && getline(&line, &capacity, lines) >= 0; count++)
        sound = count >= run->count || check_solution(run, count, line, error);
    free(line);
    return sound &&
           (count == run->count || FAIL(error, ERROR_WRONG_ANSWER, "%zu answers to %zu positions", count, run->count));
}
