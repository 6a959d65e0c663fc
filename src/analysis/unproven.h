/* What suggestions, shortening and grades without a proof have in common. */
#ifndef ANALYSIS_UNPROVEN_H
#define ANALYSIS_UNPROVEN_H

#include "src/solve/run.h"

/* Up to here, any position is proven in a moment. */
enum { QUICKLY_PROVEN_CELLS = 16 };

/* Gives a call that has no time limit one of a second. */
void set_default_deadline(Limits *limits);

/* Solves with the default algorithm, whatever the settings say, so only a cancellation prevents a solution. It seeks a
 * proof for this share of the time left; with 0 it takes the first solution. */
Outcome solve_unproven(const Request *request, const Problem *problem, double share, Result *result, Error *error);

/* A position with a hash that is updated by the move (Zobrist 1970). Identical tiles hash alike. */
typedef struct {
    const Puzzle *puzzle;
    Tile *tiles;
    int blank;
    uint64_t hash;
} Walker;

/* Copies the start into `tiles`, which the walker then changes. */
Walker walker_start(const Puzzle *puzzle, const Tile *start, Tile *tiles);

/* The move must be legal. */
void walker_step(Walker *walker, Move move);

#endif
