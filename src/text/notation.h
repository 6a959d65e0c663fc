/* Positions and moves as text. Moves are strings of MOVE_LETTERS. Every string returned is the caller's to free, and
 * is NULL on failure. */
#ifndef TEXT_NOTATION_H
#define TEXT_NOTATION_H

#include <stddef.h>

#include "src/puzzle/puzzle.h"

/* The values are those of slidestar_notation. */
typedef enum { NOTATION_BLANK, NOTATION_TILE, NOTATION_NUMBERS } Notation;

/* So that a count such as R999999999 cannot ask for gigabytes. */
enum { MOST_MOVES = 10000000 };

char *format_position(int rows, int columns, const Tile *tiles, Error *error);

/* Plays up to the first illegal move. Fails, with `tiles` untouched, if any character is not a move's letter. */
bool play_letters(const Puzzle *puzzle, Tile *tiles, const char *moves, size_t *played, Error *error);

/* Fails if a move is illegal. */
char *format_moves(const Puzzle *puzzle, const Tile *tiles, const char *moves, Notation notation, Error *error);

char *parse_moves(const Puzzle *puzzle, const Tile *tiles, const char *text, Notation notation, Error *error);

/* The same for the multi-tile metric, on a board with no joined edges. Letters always have counts, and a number is the
 * tile that is pushed: the furthest of its run. */
char *format_runs(const Puzzle *puzzle, const Tile *tiles, const char *moves, Notation notation, Error *error);
char *parse_runs(const Puzzle *puzzle, const Tile *tiles, const char *text, Notation notation, Error *error);

#endif
