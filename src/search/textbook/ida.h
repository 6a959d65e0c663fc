/* Iterative-deepening A* as Korf (1985) gives it: the reference for the tuned engine. */
#ifndef SEARCH_TEXTBOOK_IDA_H
#define SEARCH_TEXTBOOK_IDA_H

#include "src/search/heuristic.h"
#include "src/search/search.h"

/* With HEURISTIC_NONE this is iterative-deepening depth-first search. */
Outcome ida_search(const Problem *problem, const Heuristic *heuristic, Answer *answer);

#endif
