/* One iteration of the engine, on as many threads as are free.
 *
 * Each thread walks its own open nodes, a slice at a time. After a slice, if a processor is idle, it hands every other
 * open node to a new thread. A node carries its own state of the automaton, so the threads together generate exactly
 * the tree that one would.
 */
#ifndef SEARCH_ENGINE_ITERATION_H
#define SEARCH_ENGINE_ITERATION_H

#include "src/search/engine/engine.h"
#include "src/search/engine/walker.h"

/* Searches from the walker's open nodes. OUTCOME_LONGER means that its bound holds no solution. `expected_nodes` is for
 * the watch. */
Outcome iteration_run(const Engine *engine, Watch *watch, Walker *walker, uint64_t expected_nodes, Answer *answer);

#endif
