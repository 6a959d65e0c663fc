/* The window on the back shows the centre, mirrored, with 0 for the star and for the black tile. */
#ifndef RUBIK15_MAGIC_H
#define RUBIK15_MAGIC_H

#include "src/rubik15/solver.h"

enum { SQUARE_VIEWS = 8, MOST_SQUARES = 30 };

/* In reading order. */
typedef struct {
    uint8_t cells[CENTRE_SLOTS];
} Square;

Square rubik_back(const Rubik *rubik);

/* Whether the rows, the columns and both diagonals have one sum, and there are tiles for it. */
bool square_is_magic(const Square *square);

/* One of its rotations and reflections; view 0 is the square itself. */
Square square_view(const Square *square, int view);

/* Lists the magic squares up to symmetry, by their centres, and returns how many there are. */
int magic_squares(Square squares[MOST_SQUARES]);

/* The fewest pushes that show any of these magic squares, from any position, solvable or not. */
bool rubik_make_magic(Quest *quest, const Rubik *rubik, const Square *squares, int count, Error *error);

#endif
