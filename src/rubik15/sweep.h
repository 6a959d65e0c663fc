/* One iteration of IDA*: is there a way of exactly so many pushes? */
#ifndef RUBIK15_SWEEP_H
#define RUBIK15_SWEEP_H

#include "src/rubik15/guide.h"
#include "src/search/search.h"

/* What the searches of one position share. */
typedef struct {
    int threads;
    size_t memory_limit; /* without the tables */
    Watch *watch;
    uint64_t nodes, expanded;
    uint64_t expected_nodes; /* the total foreseen for the end of this bound, or 0 */
    size_t peak_memory;
} Effort;

/* OUTCOME_OPTIMAL with the moves, OUTCOME_LONGER if there are none, OUTCOME_STOPPED or OUTCOME_FULL. The bound must
 * have the parity of the root's distances, and no way may be shorter. The moves do not depend on the threads. */
Outcome aim_sweep(const Aim *aim, int bound, Effort *effort, char moves[LONGEST_PATH + 1]);

#endif
