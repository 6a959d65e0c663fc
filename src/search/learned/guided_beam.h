/* One beam search under the learned guide, on a board that fits its grid. */
#ifndef SEARCH_LEARNED_GUIDED_BEAM_H
#define SEARCH_LEARNED_GUIDED_BEAM_H

#include "src/search/learned/expand.h"
#include "src/search/result.h"

/* A beam below the least width often stalls. */
enum { MIN_GUIDED_WIDTH = 64, MAX_GUIDED_WIDTH = 1 << PARENT_BITS };

typedef struct {
    const Guide *guide;
    const Shape *shape;
    const uint8_t *tiles; /* by place, as in Features; not the goal */
    const Limits *limits;
    int turn_cost;
    int width;
    int max_length;

    /* If `expected_length` is not 0, the beam narrows as far as it must to reach that level by the time `finish`.
     * Otherwise the moves depend neither on the clock nor on the threads. */
    int expected_length;
    double finish;
} GuidedBeam;

size_t guided_beam_bytes(const GuidedBeam *beam);

/* Writes the moves to `moves`, which has room for max_length, and sets `length` to their number. That is 0 if the beam
 * stalls or the limits expire. It adds its work to the result. False when out of memory. */
bool guided_beam_run(const GuidedBeam *beam, Result *result, uint8_t *moves, int *length);

#endif
