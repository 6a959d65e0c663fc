#include "src/search/beam/board.h"

#include <stdlib.h>

static void add_line(Board *board, int cell, int count, int along, int inward) {
    for (int after = count - 1; after >= 0; after--, cell += along) {
        board->rank[cell] = board->task_count;
        board->tasks[board->task_count++] = (CellTask){cell, along, inward, after};
    }
}

/* Takes off the side that is farther from the blank's home. The line runs towards that home too. */
static void peel(Board *board, int home_row, int home_column) {
    Rectangle *rest = &board->core;
    int bottom = rest->top + rest->rows - 1, right = rest->left + rest->columns - 1;
    bool from_top = home_row - rest->top >= bottom - home_row;
    bool from_left = home_column - rest->left >= right - home_column;
    int corner = board_cell(board, from_top ? rest->top : bottom, from_left ? rest->left : right);
    int vertical = from_top ? board->stride : -board->stride, horizontal = from_left ? 1 : -1;
    if (rest->rows >= rest->columns) {
        add_line(board, corner, rest->columns, horizontal, vertical);
        rest->top += from_top;
        rest->rows--;
    } else {
        add_line(board, corner, rest->rows, vertical, horizontal);
        rest->left += from_left;
        rest->columns--;
    }
}

static void rank_cells(Board *board, const Puzzle *puzzle, CoreSize core_size) {
    for (int cell = 0; cell < board->size; cell++)
        board->rank[cell] = WALL;
    Rectangle *core = &board->core;
    *core = (Rectangle){0, 0, puzzle->rows, puzzle->columns};
    while (core->rows * core->columns > core_size.cells || core->rows > core_size.side ||
           core->columns > core_size.side)
        peel(board, puzzle->home[0] / puzzle->columns, puzzle->home[0] % puzzle->columns);
    for (int row = 0; row < core->rows; row++) {
        for (int column = 0; column < core->columns; column++)
            board->rank[board_cell(board, core->top + row, core->left + column)] = board->task_count;
    }
}

bool board_open(Board *board, const Puzzle *puzzle, const Tile *tiles, CoreSize core_size) {
    int columns = puzzle->columns, stride = 2 * columns, size = (puzzle->rows + 2) * stride;
    *board = (Board){.rows = puzzle->rows,
                     .columns = columns,
                     .stride = stride,
                     .size = size,
                     .step = {[MOVE_UP] = -stride, [MOVE_LEFT] = -1, [MOVE_RIGHT] = 1, [MOVE_DOWN] = stride},
                     .tasks = calloc(puzzle->cells, sizeof *board->tasks),
                     .rank = calloc(size, sizeof *board->rank),
                     .tile = calloc(size, sizeof *board->tile),
                     .where = calloc(size, sizeof *board->where)};
    if (!board->tasks || !board->rank || !board->tile || !board->where || !board_reserve(board, puzzle->cells))
        return false;
    rank_cells(board, puzzle, core_size);
    for (int cell = 0; cell < size; cell++)
        board->tile[cell] = board->where[cell] = 2 * size;
    for (int index = 0; index < puzzle->cells; index++) {
        int home = puzzle->home[tiles[index]];
        int cell = board_cell(board, index / columns, index % columns);
        int tile = board_cell(board, home / columns, home % columns);
        board->tile[cell] = tile;
        board->where[tile] = tiles[index] ? cell : 3 * size;
        if (!tiles[index]) {
            board->blank = cell;
            board->blank_home = tile;
        }
    }
    return true;
}

void board_close(Board *board) {
    free(board->tasks);
    free(board->rank);
    free(board->tile);
    free(board->where);
    if (board->moves)
        free(board->moves - 1);
}

size_t board_bytes(const Board *board) {
    return board->size * (sizeof *board->rank + sizeof *board->tile + sizeof *board->where) +
           board->task_count * sizeof *board->tasks + board->capacity;
}

bool board_reserve(Board *board, size_t moves) {
    if (board->length + moves < board->capacity)
        return true;
    size_t capacity = 2 * (board->length + moves);
    uint8_t *block = realloc(board->moves ? board->moves - 1 : NULL, capacity + 1);
    if (!block)
        return false;
    *block = MOVE_COUNT;
    board->moves = block + 1;
    board->capacity = capacity;
    return true;
}

int board_distance(const Board *board, int from, int to) {
    return abs(from / board->stride - to / board->stride) + abs(from % board->stride - to % board->stride);
}

int board_manhattan(const Board *board) {
    int sum = 0;
    for (int cell = 0; cell < board->size; cell++) {
        if (board->rank[cell] != WALL && cell != board->blank)
            sum += board_distance(board, cell, board->tile[cell]);
    }
    return sum;
}

/* Rows and columns may be off the board. */
static bool is_misplaced_at(const Board *board, int row, int column) {
    return row >= 0 && row < board->rows && column >= 0 && column < board->columns &&
           board_is_misplaced(board, board_cell(board, row, column));
}

int board_count_misplaced(const Board *board, int cell, int radius) {
    int row = cell / board->stride - 1, column = cell % board->stride - 1, count = 0;
    for (int down = -radius; down <= radius; down++) {
        for (int right = -radius; right <= radius; right++)
            count += is_misplaced_at(board, row + down, column + right);
    }
    return count;
}

int board_nearest_misplaced(const Board *board, int cell, int other) {
    int row = cell / board->stride - 1, column = cell % board->stride - 1;
    for (int distance = 1; distance < board->rows + board->columns; distance++) {
        for (int down = -distance; down <= distance; down++) {
            for (int side = -1; side <= 1; side += 2) {
                int right = side * (distance - abs(down)), found = board_cell(board, row + down, column + right);
                if (found != other && is_misplaced_at(board, row + down, column + right))
                    return found;
            }
        }
    }
    return WALL;
}

Move board_move_towards(const Board *board, int cell) {
    int down = cell / board->stride - board->blank / board->stride;
    if (down != 0)
        return down > 0 ? MOVE_DOWN : MOVE_UP;
    return board->blank < cell ? MOVE_RIGHT : MOVE_LEFT;
}
