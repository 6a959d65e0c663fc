/* Places every line of a board by a beam search, one move a level.
 *
 * The score is mostly the sum of the tiles' squared distances from home. While the board is well mixed, nearly every
 * move can lower that, so all the tiles drift home together. As those gains dry up, a smaller term takes over, which
 * draws the blank to the next tile in rank and that tile to its cell.
 */
#ifndef SEARCH_REDUCE_SWEEP_H
#define SEARCH_REDUCE_SWEEP_H

#include "src/search/reduce/board.h"
#include "src/search/search.h"

typedef struct {
    int width;
    const Watch *watch; /* once it expires the beam narrows to `least_width`; may be NULL */
    int least_width;
    uint64_t nodes, expanded; /* added to */
} Sweep;

/* About what a sweep of this width allocates. */
size_t sweep_bytes(const Board *board, int width);

/* False when out of memory. */
bool sweep_board(Board *board, Sweep *sweep);

#endif
