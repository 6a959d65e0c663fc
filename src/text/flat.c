#include "src/text/flat.h"

#include <inttypes.h>

#include "src/text/hole.h"

/* The board that has this many cells: of the size if that is known, and otherwise square. */
static bool shape_for(int cells, Dimensions size, Dimensions *shape) {
    int side = size.rows ? 0 : side_of(cells);
    *shape = size.rows ? size : (Dimensions){side, side};
    return cells > 0 && shape->rows * shape->columns == cells;
}

/* The length of the equal groups in a list such as "1 2 3 | 4 0 5", or 0. */
static int group_length(const Row *row) {
    Boundary strongest = BOUNDARY_SPACE;
    int length = 0;
    for (int index = 1; index < row->count; index++) {
        if (row->cells[index].boundary > strongest)
            strongest = row->cells[length = index].boundary;
    }
    if (length < 2 || row->count % length || length > MAX_SIDE || row->count / length > MAX_SIDE)
        return 0;
    for (int index = 1; index < row->count; index++) {
        if ((row->cells[index].boundary == strongest) != (index % length == 0))
            return 0;
    }
    return length;
}

/* Where the blank is, if a list leaves it out: in an empty cell at one end, or else at the very end. */
static int flat_hole(const Row *row) {
    if ((row->empty_before && row->empty_after) || (!empty_cells(row) && has_odd_gap(row)))
        return NO_HOLE;
    return row->empty_before ? 0 : row->count;
}

enum { MAX_FLAT_LAYOUTS = 8 };

/* The layouts of a flat list, in the order in which they are tried. */
static int flat_layouts(const Row *row, Dimensions size, bool length_last, Layout *layouts) {
    Layout plain = {.rows = row, .count = 1, .hole = NO_HOLE}, *next = layouts;
    *next++ = plain;
    /* 12x3 is a size sooner than a 2x2 board. */
    if (row->packed_count && (size.rows || !row->size.rows))
        *next = plain, next++->packed = true;
    if (row->size.rows || length_last)
        *next = plain, next++->has_length = true;
    *next = plain, next++->has_id = true;
    *next = plain, next->has_id = true, next++->has_length = true;
    if (flat_hole(row) != NO_HOLE)
        *next = plain, next++->hole = flat_hole(row);
    if (row->empty_after && !row->empty_before)
        *next = plain, next->has_id = true, next++->hole = row->count;
    if (!row->size.rows && !length_last)
        *next = plain, next++->has_length = true;
    return next - layouts;
}

static int flat_cells(const Layout *layout) {
    return row_width(layout->rows, layout->packed) - layout->has_id - layout->has_length + (layout->hole != NO_HOLE);
}

/* Whether the list is a board of some shape as it stands. */
static bool is_permutation(const Row *row, Reading *scratch) {
    Layout whole = {.rows = row, .count = 1, .packed = row_is_packed(row), .hole = NO_HOLE};
    int cells = flat_cells(&whole);
    return cells <= MAX_CELLS && layout_fill(&whole, (Dimensions){1, cells}, false, scratch);
}

/* Whether a layout that reads may be a part of a board of unknown shape. 0 1 2 3 4 5 6 7 8 9 is neither id 0 with 9
 * for the blank, nor a board of length 9. But only a single row has 17 cells. */
static bool may_be_larger_board(const Layout *layout, RequiredSize required, const Reading *reading) {
    if (layout->has_id)
        return !reading->blank_written;
    return is_board_and_length(layout->rows, reading) && !required.length_last && !required.shape.rows &&
           layout->rows->count != 17;
}

/* Returns the first layout that reads, or failing that, words the fault of the first that has the right count. */
static bool read_flat(const Row *row, RequiredSize required, bool explain, Reading *reading) {
    Dimensions size = required.shape;
    if (!size.rows && row->is_only_row)
        size = (Dimensions){1, row->count};
    int group = size.rows ? 0 : group_length(row);
    if (group && group * group != row->count && !row->packed_count) {
        if (side_of(row->count))
            return false;
        size = (Dimensions){row->count / group, group};
    }
    Layout layouts[MAX_FLAT_LAYOUTS];
    int count = flat_layouts(row, size, required.length_last, layouts);
    for (const Layout *layout = layouts; layout < layouts + count; layout++) {
        Dimensions shape;
        if (!shape_for(flat_cells(layout), size, &shape))
            continue;
        if (explain)
            return layout_fill(layout, shape, true, reading);
        if (!layout_fill(layout, shape, false, reading))
            continue;
        if (!may_be_larger_board(layout, required, reading))
            return true;
        if (!is_permutation(row, reading))
            return layout_fill(layout, shape, false, reading);
    }
    return false;
}

bool try_flat(const Row *row, RequiredSize required, Reading *reading) {
    return row->count <= MAX_ROW_LENGTH && read_flat(row, required, false, reading);
}

bool is_also_board_and_length(const Row *row, const Reading *reading) {
    return reading->has_id && !reading->has_length && row->count == reading->shape.rows * reading->shape.columns + 1 &&
           !row->cells[row->count - 1].is_mark && row->cells[row->count - 1].value == reading->id;
}

static bool refuse_shape(int cells, RequiredSize required, Reading *reading) {
    Dimensions size = required.shape;
    if (size.rows) {
        return FAIL(&reading->error, SLIDESTAR_BAD_INPUT, "the list has %d cell%s, but %s says %dx%d", cells,
                    cells == 1 ? "" : "s", required.source, size.rows, size.columns);
    }
    if (side_of(cells - 1)) {
        return FAIL(&reading->error, SLIDESTAR_BAD_INPUT,
                    "the shape of this list of %d cells is not clear: give --size ROWSxCOLUMNS, or --field 1-%d if its "
                    "last number is a length",
                    cells, cells - 1);
    }
    return FAIL(&reading->error, SLIDESTAR_BAD_INPUT,
                "the shape of this list of %d cell%s is not clear: give --size ROWSxCOLUMNS, or part the rows with /",
                cells, cells == 1 ? "" : "s");
}

enum { MAX_OTHER_COLUMNS = 32 };

/* Where the first board of this shape ends among a list's cells from `start` on; or 0 if there is none. */
static int end_of_board(const Row *row, int start, Dimensions shape, Reading *scratch) {
    Row part = *row;
    part.count = shape.rows * shape.columns;
    Layout layout = {.rows = &part, .count = 1, .hole = NO_HOLE};
    for (int first = start; first + part.count <= row->count && first <= start + MAX_OTHER_COLUMNS; first++) {
        part.cells = row->cells + first;
        if (layout_fill(&layout, shape, false, scratch))
            return first + part.count;
    }
    return 0;
}

/* Whether a list that is no board has so many boards among its cells, perhaps with other columns round them. */
static bool holds_boards(const Row *row, int boards, Dimensions size, Reading *scratch) {
    int side = 3, end = 0;
    while ((side + 1) * (side + 1) * boards <= row->count + 1)
        side++;
    for (int found = 0; found < boards; found++) {
        end = end_of_board(row, end, size.rows ? size : (Dimensions){side, side}, scratch);
        if (!end)
            return false;
    }
    return true;
}

bool explain_flat(const Row *row, RequiredSize required, Reading *reading) {
    bool packed = row->count == 1 && row->packed_count >= 3;
    int cells = row_width(row, packed);
    if (cells > MAX_ROW_LENGTH)
        return FAIL(&reading->error, SLIDESTAR_BAD_INPUT, "the list has more cells than the largest board, 100x100");
    if (is_permutation(row, reading)) {
        Dimensions shape;
        if (reading->blank_written || !shape_for(cells + 1, required.shape, &shape) || !(packed || has_odd_gap(row)))
            return refuse_shape(cells, required, reading);
        if (!packed)
            return FAIL(&reading->error, SLIDESTAR_BAD_INPUT,
                        "the list has no blank, but has a wide gap: write the blank as 0");
        return FAIL(&reading->error, SLIDESTAR_BAD_INPUT,
                    "packed digits need their blank: a 0 may have been lost at either end");
    }
    if (packed && !required.shape.rows && !side_of(cells) && !*row->word)
        return FAIL(&reading->error, SLIDESTAR_BAD_INPUT,
                    "%" PRId64 " is neither a side of 1 to 100 nor a board of packed digits", row->cells->value);
    if (row->count > 9 && holds_boards(row, 2, required.shape, reading)) {
        return FAIL(&reading->error, SLIDESTAR_BAD_INPUT,
                    "the line has two boards: give --pairs if they are a start and its goal and nothing else is on the "
                    "line, or --field for the start's column");
    }
    if (row->count > 9 && !row->has_prefix && holds_boards(row, 1, required.shape, reading)) {
        return FAIL(
            &reading->error, SLIDESTAR_BAD_INPUT,
            "the line has a board and other columns: give --field NAME or --field A-B, or --size for another shape");
    }
    reading->error.status = SLIDESTAR_OK;
    read_flat(row, required, true, reading);
    reading->line = row->line;
    if (reading->error.status == SLIDESTAR_OK)
        return *row->word && !packed ? refuse_cell(row, CELL_WORD, reading) : refuse_shape(cells, required, reading);
    /* A count that is not a square's was read with an id, or a blank left off, which may not be what was meant. */
    if (!required.shape.rows && !side_of(cells) && !*row->word) {
        Error cause = reading->error;
        error_format(&reading->error, SLIDESTAR_BAD_INPUT,
                     "%.800s (reading %d cells as a %dx%d board; give --size for another)", cause.message, cells,
                     reading->shape.rows, reading->shape.columns);
    }
    return false;
}
