/* Textbook IDA* in the multi-tile metric, on any plain board: the reference for the tuned search. */
#ifndef SEARCH_MULTI_PLAIN_H
#define SEARCH_MULTI_PLAIN_H

#include "src/search/search.h"

/* The bound is that of crossings.h. Unless `is_informed` it only tells the goal, which makes this iterative-deepening
 * depth-first search. It ends with OUTCOME_DEFERRED once it has generated `allowance` nodes. */
Outcome plain_search(const Problem *problem, bool is_informed, uint64_t allowance, Answer *answer);

#endif
