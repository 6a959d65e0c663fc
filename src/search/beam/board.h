/* A position that is being solved from the outside in, with the moves that led to it.
 *
 * Cells are numbered with a wall all round, and rows are twice as long as the board's, so that the difference of two
 * cells tells their offset. A tile is named after its home cell. Cells are *ranked* in the order of their placing: line
 * by line, always across the longer side and away from the blank's home, and the core last.
 *
 *     0  1  2  3  4      The last two of a line are a *pair*, and are placed together.
 *     5  9 10 11 12
 *     6 13  .  .  .
 *     7 14  .  .  .
 *     8 15  .  .  .
 */
#ifndef SEARCH_BEAM_BOARD_H
#define SEARCH_BEAM_BOARD_H

#include <stddef.h>

#include "src/puzzle/puzzle.h"

enum { WALL = -1 };

typedef struct {
    int top, left, rows, columns;
} Rectangle;

/* The most that the core may have. */
typedef struct {
    int cells; /* 4 or more: 12 leaves 3x4, and 16 leaves 4x4 */
    int side;
} CoreSize;

/* The placing of one cell. */
typedef struct {
    int16_t cell;
    int16_t along, inward; /* the steps to the line's next cell, and into the rest of the board */
    uint8_t after;         /* how many cells of its line come after it */
} CellTask;

typedef struct {
    int rows, columns, stride, size;
    int step[MOVE_COUNT];
    Rectangle core;
    int task_count;  /* also the rank of every cell of the core */
    CellTask *tasks; /* by rank */
    int16_t *rank;   /* by cell; WALL outside the board */
    uint16_t *tile;  /* by cell; 2 * size at a wall, and anything at the blank */
    uint16_t *where; /* by tile; 2 * size for a wall, and 3 * size for the blank's home. windows.h relies on these. */
    int blank, blank_home;

    uint8_t *moves; /* moves[-1] is no move */
    size_t length, capacity;
} Board;

/* The board has two rows and columns or more; joined edges are ignored. Call board_close whether or not it succeeds. */
bool board_open(Board *board, const Puzzle *puzzle, const Tile *tiles, CoreSize core_size);
void board_close(Board *board);

size_t board_bytes(const Board *board);

/* Makes room for this many more moves. */
bool board_reserve(Board *board, size_t moves);

static inline int board_cell(const Board *board, int row, int column) {
    return (row + 1) * board->stride + column + 1;
}

int board_distance(const Board *board, int from, int to);

/* The sum of the tiles' distances from home. */
int board_manhattan(const Board *board);

/* The number of misplaced tiles within this many rows and columns of a cell. */
int board_count_misplaced(const Board *board, int cell, int radius);

/* The nearest cell with a misplaced tile, apart from `cell` and `other`; WALL if there is none. */
int board_nearest_misplaced(const Board *board, int cell, int other);

/* The first move of a shortest way of the blank to another cell. */
Move board_move_towards(const Board *board, int cell);

/* A move that undoes the last one takes it off the list. */
static inline void board_move(Board *board, Move move) {
    int from = board->blank + board->step[move], tile = board->tile[from];
    board->tile[board->blank] = tile;
    board->where[tile] = board->blank;
    board->blank = from;
    uint8_t *end = board->moves + board->length;
    board->length += end[-1] == move_opposite(move) ? -1 : 1;
    *end = move;
}

static inline bool board_is_misplaced(const Board *board, int cell) {
    return board->rank[cell] != WALL && cell != board->blank && board->tile[cell] != cell;
}

static inline bool board_is_home(const Board *board, int tile) {
    return board->where[tile] == tile;
}

/* The first rank from `rank` on that is still to be placed. It is never the second of a pair. */
static inline int board_next_task(const Board *board, int rank) {
    while (rank < board->task_count && board_is_home(board, board->tasks[rank].cell))
        rank++;
    return rank < board->task_count && board->tasks[rank].after == 0 ? rank - 1 : rank;
}

#endif
