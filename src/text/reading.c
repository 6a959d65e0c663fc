#include "src/text/reading.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "src/text/token.h"

enum { NO_HOLE = -1 };

/* Where a board lies in some rows: what is left of them after an id and a length, and with a hole put in. */
typedef struct {
    const Row *rows;
    int count;
    bool packed;
    bool has_id, has_length;
    int hole; /* the index, among the rows' cells, before which a blank is missing; or NO_HOLE */
} Layout;

int row_width(const Row *row, bool packed) {
    return packed ? row->packed_count : row->count;
}

int64_t row_value(const Row *row, bool packed, int index, bool b_is_blank) {
    if (!packed)
        return row->cells[index].value;
    char digit = row->packed[index];
    if (is_digit(digit))
        return digit - '0';
    return digit >= 'a' && digit <= 'f' && !(digit == 'b' && b_is_blank) ? digit - 'a' + 10 : 0;
}

/* ---- From a layout to tiles ---- */

static bool refuse_cell(const Row *row, int64_t value, Reading *reading) {
    reading->line = row->line;
    if (value == CELL_WORD)
        return FAIL(&reading->error, ERROR_INPUT, "'%s' is not a tile", row->word);
    Shape shape = reading->shape;
    return FAIL(&reading->error, ERROR_INPUT, "tile %" PRId64 " is out of range: a %dx%d board has tiles up to %d",
                value, shape.rows, shape.columns, shape.rows * shape.columns - 1);
}

/* Fills the reading from a layout that has as many cells as the shape. With `explain`, a failure is put into words. */
static bool fill(const Layout *layout, Shape shape, bool explain, Reading *reading) {
    int cells = shape.rows * shape.columns, filled = 0, index = 0, highest = NO_CELL;
    bool seen[MOST_CELLS + 1], repeats = false;
    memset(seen, 0, cells + 1);
    seen[0] = layout->hole != NO_HOLE;
    reading->shape = shape;
    reading->id = reading->length = NOT_GIVEN;
    const Row *highest_row = layout->rows;
    for (const Row *row = layout->rows; row < layout->rows + layout->count; row++) {
        for (int column = 0; column < row_width(row, layout->packed); column++, index++) {
            int64_t value = row_value(row, layout->packed, column, cells <= 11);
            if (index == layout->hole)
                reading->tiles[filled++] = 0;
            if (index == 0 && layout->has_id) {
                reading->id = value < 0 ? NOT_GIVEN : value;
            } else if (filled == cells && value != CELL_WORD) {
                reading->length = value < 0 ? NOT_GIVEN : value;
            } else if (value == CELL_WORD || value > cells) {
                return explain && refuse_cell(row, value, reading);
            } else {
                Tile tile = value == CELL_EMPTY ? 0 : value;
                if (seen[tile] && !repeats)
                    reading->line = row->line;
                repeats |= seen[tile];
                seen[tile] = true;
                if (tile == cells)
                    highest = filled, highest_row = row;
                reading->tiles[filled++] = tile;
            }
        }
    }
    if (filled < cells)
        reading->tiles[filled] = 0;
    reading->blank_written = seen[0] && layout->hole == NO_HOLE;
    if (highest != NO_CELL && seen[0])
        return explain && refuse_cell(highest_row, cells, reading);
    if (!repeats && highest != NO_CELL)
        reading->tiles[highest] = 0;
    if (!repeats || !explain)
        return !repeats;
    for (int cell = 0; cell < cells; cell++)
        reading->tiles[cell] %= cells;
    return position_validate(shape.rows, shape.columns, reading->tiles, &reading->error);
}

/* ---- Flat lists ---- */

/* The side of the square with this many cells, or 0. A 1x1 board is never assumed. */
static int side_of(int cells) {
    int side = 2;
    while (side * side < cells)
        side++;
    return side * side == cells && side <= LONGEST_SIDE ? side : 0;
}

/* The board that has this many cells: of the size if that is known, and otherwise square. */
static bool shape_for(int cells, Shape size, Shape *shape) {
    int side = size.rows ? 0 : side_of(cells);
    *shape = size.rows ? size : (Shape){side, side};
    return cells > 0 && shape->rows * shape->columns == cells;
}

/* The length of the equal groups in a list such as "1 2 3 | 4 0 5", or 0. */
static int group_length(const Row *row) {
    Joint strongest = JOINT_SPACE;
    int length = 0;
    for (int index = 1; index < row->count; index++) {
        if (row->cells[index].joint > strongest)
            strongest = row->cells[length = index].joint;
    }
    if (length < 2 || row->count % length || length > LONGEST_SIDE || row->count / length > LONGEST_SIDE)
        return 0;
    for (int index = 1; index < row->count; index++) {
        if ((row->cells[index].joint == strongest) != (index % length == 0))
            return 0;
    }
    return length;
}

/* Where the blank is, if a list leaves it out: in an empty cell at one end, or else at the very end. */
static int flat_hole(const Row *row) {
    if (row->empty_before && row->empty_after)
        return NO_HOLE;
    return row->empty_before ? 0 : row->count;
}

enum { MOST_FLAT_LAYOUTS = 8 };

/* The layouts of a flat list, in the order in which they are tried. */
static int flat_layouts(const Row *row, Shape size, Layout *layouts) {
    Layout plain = {.rows = row, .count = 1, .hole = NO_HOLE}, *next = layouts;
    *next++ = plain;
    /* 12x3 is a size sooner than a 2x2 board. */
    if (row->packed_count && (size.rows || !row->size.rows))
        *next = plain, next++->packed = true;
    if (row->size.rows)
        *next = plain, next++->has_length = true;
    *next = plain, next++->has_id = true;
    *next = plain, next->has_id = true, next++->has_length = true;
    if (flat_hole(row) != NO_HOLE)
        *next = plain, next++->hole = flat_hole(row);
    if (row->empty_after && !row->empty_before)
        *next = plain, next->has_id = true, next++->hole = row->count;
    return next - layouts;
}

static int flat_cells(const Layout *layout) {
    return row_width(layout->rows, layout->packed) - layout->has_id - layout->has_length + (layout->hole != NO_HOLE);
}

/* Whether the list is a board of some shape as it stands. */
static bool is_permutation(const Row *row, Reading *scratch) {
    Layout whole = {.rows = row, .count = 1, .packed = row_is_packed(row), .hole = NO_HOLE};
    int cells = flat_cells(&whole);
    return cells <= MOST_CELLS && fill(&whole, (Shape){1, cells}, false, scratch);
}

/* Returns the first layout that reads, or failing that, words the fault of the first that has the right count. */
static bool read_flat(const Row *row, Shape size, bool explain, Reading *reading) {
    int group = size.rows ? 0 : group_length(row);
    if (group && group * group != row->count && !row->packed_count) {
        if (side_of(row->count))
            return false;
        size = (Shape){row->count / group, group};
    }
    Layout layouts[MOST_FLAT_LAYOUTS];
    int count = flat_layouts(row, size, layouts);
    for (const Layout *layout = layouts; layout < layouts + count; layout++) {
        Shape shape;
        if (!shape_for(flat_cells(layout), size, &shape))
            continue;
        if (explain)
            return fill(layout, shape, true, reading);
        if (!fill(layout, shape, false, reading))
            continue;
        /* 0 1 2 3 4 5 6 7 8 9 is a board of unknown shape, not id 0 with 9 for the blank. */
        if (!layout->has_id || reading->blank_written)
            return true;
        if (!is_permutation(row, reading))
            return fill(layout, shape, false, reading);
    }
    return false;
}

bool try_flat(const Row *row, Shape size, Reading *reading) {
    return row->count <= LONGEST_ROW && read_flat(row, size, false, reading);
}

static bool refuse_shape(int cells, Demand demand, Reading *reading) {
    Shape size = demand.shape;
    if (size.rows) {
        return FAIL(&reading->error, ERROR_INPUT, "the list has %d cell%s, but %s says %dx%d", cells,
                    cells == 1 ? "" : "s", demand.source, size.rows, size.columns);
    }
    return FAIL(&reading->error, ERROR_INPUT,
                "the shape of this list of %d cell%s is not clear: give --size ROWSxCOLUMNS, or part the rows with /",
                cells, cells == 1 ? "" : "s");
}

static bool explain_flat(const Row *row, Demand demand, Reading *reading) {
    bool packed = row->count == 1 && row->packed_count >= 3;
    int cells = row_width(row, packed);
    if (cells > LONGEST_ROW)
        return FAIL(&reading->error, ERROR_INPUT, "the list has more cells than the largest board, 100x100");
    if (is_permutation(row, reading)) {
        Shape shape;
        if (!packed || reading->blank_written || !shape_for(cells + 1, demand.shape, &shape))
            return refuse_shape(cells, demand, reading);
        return FAIL(&reading->error, ERROR_INPUT,
                    "packed digits need their blank: a 0 may have been lost at either end");
    }
    if (packed && !demand.shape.rows && !side_of(cells) && !*row->word)
        return FAIL(&reading->error, ERROR_INPUT,
                    "%" PRId64 " is neither a side of 1 to 100 nor a board of packed digits", row->cells->value);
    reading->error.code = ERROR_NONE;
    read_flat(row, demand.shape, true, reading);
    reading->line = row->line;
    if (reading->error.code == ERROR_NONE)
        return *row->word && !packed ? refuse_cell(row, CELL_WORD, reading) : refuse_shape(cells, demand, reading);
    /* A count that is not a square's was read with an id, or a blank left off, which may not be what was meant. */
    if (!demand.shape.rows && !side_of(cells) && !*row->word) {
        Error cause = reading->error;
        error_format(&reading->error, ERROR_INPUT,
                     "%.800s (reading %d cells as a %dx%d board; give --size for another)", cause.message, cells,
                     reading->shape.rows, reading->shape.columns);
    }
    return false;
}

/* ---- Grids ---- */

static bool is_spaced(const Row *row) {
    for (int index = 1; index < row->count; index++) {
        if (row->cells[index].joint != JOINT_SPACE)
            return false;
    }
    return true;
}

/* Whether a cell shares its left edge, or its right edge, with one column of all the full rows. */
static bool lines_up(const Layout *layout, const Row *short_row, const Cell *cell, int column) {
    bool left = true, right = true;
    for (const Row *row = layout->rows; row < layout->rows + layout->count; row++) {
        if (row != short_row) {
            left &= row->cells[column].start == cell->start;
            right &= row->cells[column].end == cell->end;
        }
    }
    return left || right;
}

static int aligned_hole(const Layout *layout, const Row *row) {
    int hole = 0;
    while (hole < row->count && lines_up(layout, row, &row->cells[hole], hole))
        hole++;
    for (int index = hole; index < row->count; index++) {
        if (!lines_up(layout, row, &row->cells[index], index + 1))
            return NO_HOLE;
    }
    return hole;
}

static int widest_gap(const Row *row) {
    int widest = 0;
    for (int index = 1; index < row->count; index++) {
        int gap = row->cells[index].start - row->cells[index - 1].end;
        widest = gap > widest ? gap : widest;
    }
    return widest;
}

/* The column of the blank in a row that is one cell short, or NO_HOLE if nothing shows it. */
static int find_hole(const Layout *layout, const Row *row, bool marked) {
    const Row *full = row == layout->rows ? row + 1 : row - 1;
    bool last = row == layout->rows + layout->count - 1;
    if (layout->packed)
        return NO_HOLE;
    if (row->empty_before > full->empty_before)
        return 0;
    if (row->empty_after > full->empty_after)
        return row->count;
    if (!marked && is_spaced(row) && is_spaced(full)) {
        int hole = aligned_hole(layout, row);
        if (hole != NO_HOLE)
            return hole;
        /* Space that was left for the blank, but does not line up. */
        if (widest_gap(row) > widest_gap(full) + 1 || row->cells[0].start > full->cells[0].start + 1)
            return NO_HOLE;
    }
    return last ? row->count : NO_HOLE;
}

static int grid_width(const Layout *layout, int index) {
    return row_width(&layout->rows[index], layout->packed) - (layout->has_id && index == 0) -
           (layout->has_length && index == layout->count - 1);
}

/* The middle width of the first three rows, so that one odd row is the one that is blamed. */
static int usual_width(const Layout *layout) {
    int first = grid_width(layout, 0), second = grid_width(layout, 1);
    int wider = first > second ? first : second, narrower = first + second - wider;
    int third = layout->count > 2 ? grid_width(layout, 2) : wider;
    return third > wider ? wider : third < narrower ? narrower : third;
}

static bool read_grid(Layout layout, bool marked, Reading *reading) {
    int width = usual_width(&layout), odd = 0, odd_count = 0;
    for (int index = layout.count - 1; index >= 0; index--) {
        if (grid_width(&layout, index) != width)
            odd = index, odd_count++;
    }
    const Row *row = &layout.rows[odd];
    reading->line = row->line;
    int found = grid_width(&layout, odd);
    if (odd_count == 1 && found == width - 1 && !layout.has_id) {
        int hole = find_hole(&layout, row, marked);
        layout.hole = hole == NO_HOLE ? NO_HOLE : odd * width + hole;
    }
    if (odd_count && layout.hole == NO_HOLE) {
        if (*row->word && !layout.packed)
            return refuse_cell(row, CELL_WORD, reading);
        return FAIL(&reading->error, ERROR_INPUT, "row %d has %d cell%s, but the board is %d wide", odd + 1, found,
                    found == 1 ? "" : "s", width);
    }
    return size_validate(layout.count, width, &reading->error) &&
           fill(&layout, (Shape){layout.count, width}, true, reading);
}

/* Tries the layouts of a grid. After a failure, the error is that of the likeliest. */
static bool read_any_grid(const Row *rows, int count, bool marked, Reading *reading) {
    Layout plain = {.rows = rows, .count = count, .hole = NO_HOLE}, likeliest = plain;
    likeliest.packed = true;
    for (int index = 0; index < count; index++)
        likeliest.packed &= row_is_packed(&rows[index]);
    if (read_grid(likeliest, marked, reading))
        return true;
    Layout with_id = plain, with_both = plain;
    with_id.has_id = with_both.has_id = with_both.has_length = true;
    /* In two rows, a slip could pass for an id. */
    if (marked && count > 2 && (read_grid(with_id, true, reading) || read_grid(with_both, true, reading)) &&
        reading->blank_written)
        return true;
    return read_grid(likeliest, marked, reading);
}

/* One number a line is a column, but it is also how programs print a flat list. */
static bool settle_column(const Row *rows, Shape size, Reading *reading) {
    int cells = reading->shape.rows, side = side_of(cells);
    if (rows[0].line == rows[1].line)
        return FAIL(&reading->error, ERROR_INPUT, "each cell has its own brackets: put them round whole rows");
    if (size.rows * size.columns == cells)
        reading->shape = size;
    else if (side >= 3 && !size.rows)
        return FAIL(&reading->error, ERROR_INPUT, "%d lines of one cell: give --size %dx%d, or --size %dx1", cells,
                    side, side, cells);
    return true;
}

static bool check_demand(Demand demand, Reading *reading) {
    Shape size = demand.shape, shape = reading->shape;
    if (!size.rows || shape_equals(size, shape.rows, shape.columns))
        return true;
    return FAIL(&reading->error, ERROR_INPUT, "the board is %dx%d, but %s says %dx%d", shape.rows, shape.columns,
                demand.source, size.rows, size.columns);
}

bool read_rows(const Row *rows, int count, bool marked, Demand demand, Reading *reading) {
    reading->line = rows->line;
    if (rows->size.rows && rows->count > 1) {
        Demand prefix = {rows->size, "its prefix"};
        reading->shape = rows->size;
        if (!size_validate(rows->size.rows, rows->size.columns, &reading->error) || !check_demand(demand, reading))
            return false;
        demand = prefix;
    }
    if (count == 1)
        return try_flat(rows, demand.shape, reading) || explain_flat(rows, demand, reading);
    if (!read_any_grid(rows, count, marked, reading))
        return false;
    reading->line = rows->line;
    if (reading->shape.columns == 1 && !marked && !settle_column(rows, demand.shape, reading))
        return false;
    return check_demand(demand, reading);
}
