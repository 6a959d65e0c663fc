/* A *trip* is a series of moves that are played on the goal as well as on the position, so that they put no tile out of
 * place. They are all undone at its end. What is done to a few tiles during a trip is thus done to those tiles alone,
 * as with a Rubik's Cube, where this is called a conjugate. The blank must be at home before each step. */
#ifndef SEARCH_BEAM_TRIP_H
#define SEARCH_BEAM_TRIP_H

#include "src/search/beam/board.h"

/* It starts zeroed, apart from the board. */
typedef struct {
    Board *board;
    uint8_t *moves;
    size_t count, capacity;
} Trip;

/* Makes room for this many more moves, in the trip and on the board. False when out of memory. */
bool trip_reserve(Trip *trip, size_t moves);

/* There must be room for the move. One that undoes the trip's last move takes it off the list. */
void trip_move(Trip *trip, Move move);

/* Undoes all the moves, which puts the goal back. False when out of memory. */
bool trip_undo(Trip *trip);

void trip_release(Trip *trip);

#endif
