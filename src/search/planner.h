/* Chooses a method for a position, and pays for tables only when the work at hand pays them back. */
#ifndef SEARCH_PLANNER_H
#define SEARCH_PLANNER_H

#include "src/search/heuristic.h"
#include "src/search/search.h"

/* The values are those of slidestar_algorithm. */
typedef enum { ALGORITHM_AUTO, ALGORITHM_IDA, ALGORITHM_ASTAR, ALGORITHM_BFS, ALGORITHM_IDDFS } Algorithm;

/* What the planner did. */
typedef struct {
    Outcome outcome;
    Answer answer;
} Solution;

#endif
