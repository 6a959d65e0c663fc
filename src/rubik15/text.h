/* Positions of Rubik's Fifteen as 25 cells and as text, and its moves as letters. */
#ifndef RUBIK15_TEXT_H
#define RUBIK15_TEXT_H

#include <stddef.h>

#include "platform/error.h"
#include "src/rubik15/levers.h"

/* Cells are in reading order, with 0 for a gap. */
bool rubik_from_cells(Rubik *rubik, const uint8_t cells[FRAME_CELLS], Error *error);
void rubik_to_cells(const Rubik *rubik, uint8_t cells[FRAME_CELLS]);

size_t rubik_count_cells(const char *text);
bool rubik_parse(Rubik *rubik, const char *text, Error *error);

/* ". . . . # / . 1 2 3 4 / ..." */
enum { RUBIK_TEXT_SIZE = 3 * FRAME_CELLS };
void rubik_format(const Rubik *rubik, char text[RUBIK_TEXT_SIZE]);

/* "." for a gap, the number, "*" or "#". */
const char *rubik_tile_name(int tile);

/* Fails unless there are only letters of pushes, and white space. */
bool rubik_check_letters(const char *moves, Error *error);

/* Plays checked letters up to the first illegal push, which it names. `played` counts the legal ones. */
bool rubik_play(Rubik *rubik, const char *moves, size_t *played, Error *error);

#endif
