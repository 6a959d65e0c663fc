/* A review is a grade with a better move for each slip. Without a proof it rests on the best solutions found: one from
 * any of the player's positions gives one from every other, by way of the player's own moves. */
#ifndef ANALYSIS_REVIEW_H
#define ANALYSIS_REVIEW_H

#include "src/analysis/oracle.h"

typedef struct {
    size_t length;  /* the number of the player's moves */
    int *distances; /* before each move and after the last */
    Run *better;    /* by move; its reach is 0 unless the move lost ground and the position was no goal */
    int lower_bound;
    bool is_proven;
} Review;

/* As slidestar_review. Release the review whether or not this succeeds. */
bool review_moves(DistanceOracle *oracle, const Tile *start, const char *moves, Review *review);
void review_release(Review *review);

#endif
