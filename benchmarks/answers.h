/* No time counts unless the answers are right. */
#ifndef BENCHMARKS_ANSWERS_H
#define BENCHMARKS_ANSWERS_H

#include "benchmarks/contest.h"

/* Compares a length with the suite's, or with what an earlier run found. `index` is within the run. */
bool answers_check_length(const Run *run, size_t index, double length, Error *error);

bool answers_reach_goal(const slidestar_solver *rules, const slidestar_position *position, const char *moves);

/* Reads a line "LENGTH MOVES" for each of the run's positions, replays the moves and checks the length. */
bool answers_check_solutions(const Run *run, FILE *lines, Error *error);

#endif
