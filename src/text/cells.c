#include "src/text/cells.h"

#include <string.h>

#include "src/text/reading.h"

void cells_start(RowBuilder *cells) {
    cells->row = (Row){.cells = cells->store, .blank = cells->blank};
    cells->board.packed_count = 0;
    cells->boundary = BOUNDARY_SPACE;
    cells->separators = 0;
}

static void add_cell(RowBuilder *cells, int64_t value, bool is_mark, int start, int end) {
    Row *row = &cells->row;
    if (row->count <= MAX_ROW_LENGTH)
        row->cells[row->count++] = (Cell){value, start, end, cells->boundary, is_mark};
}

/* Keeps the digits of a row such as "123406758", or "123 406 758", in case they are cells. */
static void add_packed(RowBuilder *cells, Span token) {
    Row *row = &cells->row;
    char packed[MAX_PACKED];
    int count = token_packed(token, packed);
    if (!row->count)
        cells->token_length = count;
    bool fits = count == cells->token_length && row->packed_count == row->count * count &&
                row->packed_count + count <= MAX_PACKED;
    if (fits)
        memcpy(row->packed + row->packed_count, packed, count);
    row->packed_count = fits ? row->packed_count + count : 0;
}

/* Whether the row so far is only a size, which a list may follow. */
static bool is_prefix(const Row *row) {
    return row->size.rows && !row->has_prefix;
}

static void note_first_token(RowBuilder *cells, Span line, Span token, int64_t value) {
    Row *row = &cells->row;
    row->empty_before = cells->separators;
    /* A game ID gives the width first. */
    if (value == CELL_WORD && token_size(token, &row->size) && token.end < line.end && *token.end == ':')
        row->size = (Dimensions){row->size.columns, row->size.rows};
}

static void note_digits(RowBuilder *cells, Span token) {
    Row *row = &cells->row;
    if (token.end - token.start == 1)
        row->packed_count = cells->token_length = 0;
    else if (!row->count || row->packed_count)
        add_packed(cells, token);
    if (token.end - token.start >= 9 && !cells->board.packed_count) {
        cells->board.packed_count = token_packed(token, cells->board.packed);
        cells->board_index = row->count;
    }
}

/* Makes a cell of each digit of a packed board. `token` is the cell that held them all. */
static void spread_digits(const Row *board, Cell token, Cell *cells) {
    token.boundary = BOUNDARY_SPACE;
    for (int index = 0; index < board->packed_count; index++) {
        token.value = row_value(board, true, index, board->packed_count == 9);
        token.is_mark = !token.value && board->packed[index] != '0';
        cells[index] = token;
    }
}

/* Spreads out a row that begins with two packed boards, of which `token` is the second. */
static void unpack_two_boards(RowBuilder *cells, Span token) {
    Row *row = &cells->row, second = cells->board;
    int digits = cells->board.packed_count;
    if (row->count != 2 || cells->board_index != 0 || (digits != 9 && digits != 16) ||
        token_packed(token, second.packed) != digits)
        return;
    spread_digits(&second, row->cells[1], row->cells + digits);
    spread_digits(&cells->board, row->cells[0], row->cells);
    row->count = 2 * digits;
    row->packed_count = cells->board.packed_count = 0;
    *row->word = '\0';
}

void cells_add_token(RowBuilder *cells, Span line, uint64_t number, Span token, int64_t value) {
    Row *row = &cells->row;
    if (is_prefix(row)) {
        /* Tables put a word, such as the metric, between the size and the tiles. */
        if (value == CELL_WORD && is_letter(*token.start) && token.end - token.start < 9)
            return;
        *row =
            (Row){.line = row->line, .cells = row->cells, .size = row->size, .has_prefix = true, .blank = row->blank};
        cells->separators = 0;
    } else if (!row->count) {
        row->line = number;
        note_first_token(cells, line, token, value);
    }
    if (value == CELL_WORD && !*row->word)
        token_excerpt(token, row->word);
    int start = token.start - line.start;
    for (int empty = 1; row->count && empty < cells->separators; empty++)
        add_cell(cells, CELL_EMPTY, false, start, start);
    note_digits(cells, token);
    add_cell(cells, value, !value && !is_digit(*token.start), start, token.end - line.start);
    unpack_two_boards(cells, token);
    cells->boundary = BOUNDARY_SPACE;
    cells->separators = 0;
}

void cells_add_blank(RowBuilder *cells, Span line, uint64_t number, Span drawing) {
    cells->row.line = number;
    cells->row.packed_count = 0;
    add_cell(cells, 0, true, drawing.start - line.start, drawing.end - line.start);
    cells->boundary = BOUNDARY_SPACE;
    cells->separators = 0;
}

void cells_add_separator(RowBuilder *cells) {
    if (cells->separators < MAX_ROW_LENGTH)
        cells->separators++;
    if (cells->boundary == BOUNDARY_SPACE)
        cells->boundary = BOUNDARY_SEPARATOR;
}

/* An empty cell between every two is only wide spacing. */
static void drop_spacing(Row *row) {
    if (row->count < 5 || row->count % 2 == 0 || row->count > MAX_ROW_LENGTH)
        return;
    for (int index = 1; index < row->count; index += 2) {
        if (row->cells[index].value != CELL_EMPTY)
            return;
    }
    row->count = row->count / 2 + 1;
    for (int index = 1; index < row->count; index++)
        row->cells[index] = row->cells[2 * index];
}

/* Spreads out a packed board that has an id before it or a length after it. */
static void unpack_board(RowBuilder *cells) {
    Row *row = &cells->row;
    int digits = cells->board.packed_count, first = cells->board_index, after = row->count - first - 1;
    if ((digits != 9 && digits != 16) || first > 1 || after > 1 || row->count == 1)
        return;
    Cell length = row->cells[row->count - 1];
    if (after && (length.value < 0 || length.value > MAX_CELLS))
        return;
    spread_digits(&cells->board, row->cells[first], row->cells + first);
    row->cells[first + digits] = length;
    row->count = first + digits + after;
    if (!first && !row->size.rows) {
        row->size = digits == 9 ? (Dimensions){3, 3} : (Dimensions){4, 4};
        row->has_prefix = true;
    }
}

const Row *cells_finish(RowBuilder *cells) {
    Row *row = &cells->row;
    row->empty_after = cells->separators;
    if (row->count > 1 && (row->count < 3 || row->packed_count != row->count * row->count))
        row->packed_count = 0;
    drop_spacing(row);
    unpack_board(cells);
    return row;
}
