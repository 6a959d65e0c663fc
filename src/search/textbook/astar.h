/* A* with a closed set (Hart, Nilsson and Raphael 1968). */
#ifndef SEARCH_TEXTBOOK_ASTAR_H
#define SEARCH_TEXTBOOK_ASTAR_H

#include "src/search/heuristic.h"
#include "src/search/search.h"

/* With HEURISTIC_NONE this is breadth-first search: it expands one depth after another, each position once, and stops
 * as soon as it generates the goal. */
Outcome astar_search(const Problem *problem, const Heuristic *heuristic, Answer *answer);

#endif
