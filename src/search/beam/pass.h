/* Places every line of a board by a beam search with one move to a level, in two stages.
 *
 * While tiles are far from home, nearly every move can take one of them nearer. So the first stage places nothing: it
 * lowers the sum of the squared distances, and all the tiles *drift* home together. Once that stops paying, the second
 * *places* them in the order of their ranks, on the routes that do the others the most good.
 *
 * A board that is only lightly scrambled is *mended* instead. Its drift follows the scramble's trail backwards, but
 * passes by some loops of it. So the blank goes back over its moves, and makes a detour wherever it is beside tiles
 * that are out of place, as in Hierholzer's way of finding an Euler path. It then visits the few that are left
 * (gather.h), and placing has nothing to do unless that fails.
 */
#ifndef SEARCH_BEAM_PASS_H
#define SEARCH_BEAM_PASS_H

#include "src/search/beam/board.h"
#include "src/search/learned/guide.h"
#include "src/search/method.h"

enum { PASS_MIN_WIDTH = 11 };

typedef struct {
    int width;
    const Guide *guide; /* for its windows; NULL if there is no room for one */
    bool counts_runs;
    const Limits *limits;
    double spare_seconds; /* this long before the deadline, the beam narrows to the least width */
    bool must_finish;     /* even after the deadline, but not after a cancellation */

    bool is_abandoned;
    uint64_t nodes, expanded;
} BeamPass;

/* About what a pass of this width allocates. */
size_t beam_pass_bytes(const Board *board, int width);

/* False when out of memory. */
bool beam_pass_run(Board *board, BeamPass *pass);

#endif
