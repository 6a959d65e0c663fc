#include "src/text/grouper.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "src/text/flat.h"

enum { SHORTEST_WHOLE_LINE = 9 };

static const Header no_header = {.number = NOT_GIVEN};

void grouper_init(Grouper *grouper, Shape size, bool typed, slidestar_entry_receiver *receiver, void *context) {
    memset(grouper, 0, offsetof(Grouper, reading));
    grouper->receiver = receiver;
    grouper->context = context;
    grouper->size = size;
    grouper->typed = typed;
    grouper->header = no_header;
}

/* ---- The queue ---- */

static int cells_in_use(const Grouper *grouper) {
    const Row *last = &grouper->rows[grouper->count ? grouper->count - 1 : 0];
    return grouper->count ? last->cells + last->count - grouper->cells : 0;
}

static void push_row(Grouper *grouper, const Row *row) {
    Cell *cells = grouper->cells + cells_in_use(grouper);
    Row *copy = &grouper->rows[grouper->count++];
    *copy = *row;
    copy->cells = memcpy(cells, row->cells, row->count * sizeof *cells);
    copy->gap = grouper->gap;
    grouper->gap = 0;
}

static void drop_rows(Grouper *grouper, int count) {
    int used = cells_in_use(grouper);
    grouper->count -= count;
    if (!grouper->count)
        return;
    ptrdiff_t dropped = grouper->rows[count].cells - grouper->cells;
    memmove(grouper->cells, grouper->cells + dropped, (used - dropped) * sizeof(Cell));
    memmove(grouper->rows, grouper->rows + count, grouper->count * sizeof(Row));
    for (int index = 0; index < grouper->count; index++)
        grouper->rows[index].cells -= dropped;
}

/* ---- Delivering ---- */

static void deliver_error(Grouper *grouper, uint64_t line, const char *cause) {
    grouper->header = no_header;
    grouper->history.delivered = true;
    grouper->receiver(grouper->context, &(slidestar_entry){.error = cause, .line = line, .length = NOT_GIVEN});
}

static void deliver_reading(Grouper *grouper, uint64_t line) {
    const Reading *reading = &grouper->reading;
    int64_t id = reading->id == NOT_GIVEN && grouper->header.line == line ? grouper->header.number : reading->id;
    char digits[24];
    if (id != NOT_GIVEN)
        snprintf(digits, sizeof digits, "%" PRId64, id);
    slidestar_entry entry = {.position = {reading->shape.rows, reading->shape.columns, reading->tiles},
                             .line = line,
                             .id = id == NOT_GIVEN ? NULL : digits,
                             .length = reading->length <= INT_MAX ? reading->length : NOT_GIVEN};
    grouper->header = no_header;
    grouper->history.delivered = true;
    grouper->history.bad_pairs = 0;
    grouper->history.blank_written = reading->blank_written;
    grouper->receiver(grouper->context, &entry);
}

/* What is known of the size of a position that begins with this row, or with `flat` is this row. */
static Demand demand_for(const Grouper *grouper, const Row *row, bool flat) {
    Shape header = grouper->header.size, earlier = grouper->history.header_size;
    int width = row_width(row, row_is_packed(row));
    if (grouper->size.rows)
        return (Demand){grouper->size, "--size"};
    /* Some headers give the width first; a grid shows which. */
    if (header.rows && width == header.rows && width != header.columns && header.columns > 1)
        return (Demand){{header.columns, header.rows}, "the header"};
    if (flat && !header.rows && width == earlier.rows * earlier.columns && !row->size.rows)
        return (Demand){earlier, "the header"};
    return (Demand){header, "the header"};
}

/* A number above a grid is its side, or counts the grids that follow without one, or else is its id. */
static void take_id_from_header(Grouper *grouper, int count) {
    Reading *reading = &grouper->reading;
    int64_t number = grouper->header.number;
    bool counts = !grouper->history.delivered && count < grouper->count && grouper->rows[count].count > 1;
    bool side = number == reading->shape.columns && !grouper->history.numbered;
    grouper->history.numbered = number != NOT_GIVEN && !counts && !side && !grouper->header.size.rows;
    if (grouper->history.numbered && reading->id == NOT_GIVEN)
        reading->id = number;
}

/* Whether a grid is lower than the one before it, and lacks the empty line or the blank that would show it is meant. */
static bool falls_short_of_last(const Grouper *grouper, int count) {
    const History *history = &grouper->history;
    const Row *rows = grouper->rows;
    if (count == 1 || count >= history->grid.rows || grouper->reading.shape.columns != history->grid.columns)
        return false;
    bool set_apart = grouper->typed || grouper->header.lines || rows[0].gap > rows[1].gap;
    return !set_apart || (history->blank_written && !grouper->reading.blank_written);
}

/* The height of the grid that a sound position is more likely the top of, or 0 if it is whole. */
static int uncut_height(const Grouper *grouper, int count) {
    const Reading *reading = &grouper->reading;
    int width = grouper->rows->count;
    if (grouper->size.rows || grouper->header.size.rows)
        return 0;
    if (falls_short_of_last(grouper, count))
        return grouper->history.grid.rows;
    if (count >= width || shape_equals(grouper->history.grid, count, width) ||
        (count == 1 && (reading->blank_written || width > 4)))
        return 0;
    bool side_above = grouper->header.lines == 1 && grouper->header.number == width;
    bool more_follow = count < grouper->count && grouper->rows[count].count == width;
    return (side_above && !more_follow) || (count == 1 && grouper->history.grid.columns == width) ? width : 0;
}

/* Rows of two cells fall into boards by chance. So after a bad one, a grid must be in step with those above. */
static bool is_out_of_step(const Grouper *grouper, int count) {
    const History *history = &grouper->history;
    if (!history->bad_pairs || grouper->reading.shape.columns != 2 || count < 2 || grouper->header.lines ||
        grouper->typed)
        return false;
    int height = grouper->size.rows ? count : history->grid.columns == 2 ? history->grid.rows : 0;
    return count != height || history->bad_pairs % count;
}

/* Refuses a sound reading of unmarked rows if they may be a part of another board, or parts of two. */
static bool check_bounds(Grouper *grouper, int count) {
    Reading *reading = &grouper->reading;
    if (is_out_of_step(grouper, count)) {
        return FAIL(&reading->error, ERROR_INPUT,
                    "after the error above it is not clear where this grid begins: put empty lines between grids");
    }
    int height = uncut_height(grouper, count);
    return !height ||
           FAIL(&reading->error, ERROR_INPUT, "the grid ends after %d of %d rows; if it is whole, give --size %dx%d",
                count, height, reading->shape.rows, reading->shape.columns);
}

/* Reads the first rows as one position, delivers it or its error, and drops them. */
static void deliver_rows(Grouper *grouper, int count) {
    const Row *rows = grouper->rows;
    Reading *reading = &grouper->reading;
    bool marked = grouper->group != GROUP_NONE;
    if (rows[0].gap > (count > 1 ? rows[1].gap : 0))
        grouper->history.bad_pairs = 0;
    if (read_rows(rows, count, marked, demand_for(grouper, rows, count == 1), reading) &&
        (marked || check_bounds(grouper, count))) {
        grouper->history.grid = count > 1 ? reading->shape : (Shape){0, 0};
        if (count > 1)
            take_id_from_header(grouper, count);
        deliver_reading(grouper, rows->line);
    } else {
        for (int index = 0; index < count && !marked && grouper->history.bad_pairs < INT_MAX; index++)
            grouper->history.bad_pairs += rows[index].count == 2;
        deliver_error(grouper, reading->line, reading->error.message);
    }
    drop_rows(grouper, count);
}

/* ---- Settling ---- */

static void take_header(Grouper *grouper, Shape size) {
    const Row *row = grouper->rows;
    Header *header = &grouper->header;
    Error error;
    header->lines++;
    header->line = row->line;
    if (!size.rows)
        header->number = row->cells->value;
    else if (size_validate(size.rows, size.columns, &error))
        header->size = grouper->history.header_size = size;
    else
        deliver_error(grouper, row->line, error.message);
    drop_rows(grouper, 1);
}

static bool is_zeros(const Row *row) {
    return row->count <= 2 && row->cells[0].value == 0 && row->cells[row->count - 1].value == 0;
}

/* Delivers or sets aside what is at the head of the queue. False if that has to wait for more rows. */
static bool settle_head(Grouper *grouper, bool ended) {
    const Row *rows = grouper->rows;
    Queue queue = {.rows = rows,
                   .count = grouper->count,
                   .gap = grouper->gap,
                   .ended = ended,
                   .typed = grouper->typed,
                   .size = demand_for(grouper, rows, false).shape,
                   .previous = grouper->history.grid,
                   .scratch = &grouper->reading};
    int extent = sound_extent(&queue, 0);
    if (extent == EXTENT_WAIT)
        return false;
    /* Judges end their input with 0 or 0 0. */
    if (extent == EXTENT_NONE && ended && queue.count == 1 && grouper->history.delivered && is_zeros(rows)) {
        drop_rows(grouper, 1);
        return true;
    }
    Shape size;
    int header = header_extent(&grouper->header, &grouper->history, &queue, extent, &size);
    if (header == EXTENT_WAIT)
        return false;
    if (header) {
        take_header(grouper, size);
        return true;
    }
    /* The next row tells a count of boards from an id. */
    int64_t number = grouper->header.number;
    bool maybe_count = !grouper->history.delivered && number > 1 && number != rows->count && !queue.size.rows;
    if (extent == queue.count && maybe_count && !ended && !grouper->typed)
        return false;
    if (extent == EXTENT_NONE)
        extent = faulty_extent(&queue);
    if (extent == EXTENT_WAIT)
        return false;
    deliver_rows(grouper, extent);
    return true;
}

static void settle(Grouper *grouper, bool ended) {
    while (grouper->count && settle_head(grouper, ended || grouper->count == QUEUE_ROWS))
        continue;
}

static bool shares_tile(const Row *row, int cells) {
    for (int index = 0; index < row->count; index++) {
        if (row->cells[index].value < cells)
            return true;
    }
    return false;
}

/* Whether a row is a whole position, to be answered at once; if so it is in grouper->reading. */
static bool is_whole_line(Grouper *grouper, const Row *row) {
    Reading *reading = &grouper->reading;
    if (row->count < SHORTEST_WHOLE_LINE && row->packed_count < SHORTEST_WHOLE_LINE)
        return false;
    if (!try_flat(row, demand_for(grouper, row, true).shape, reading) || !reading->blank_written)
        return false;
    /* It is a row of a wide grid if a header says so, or the rows above have left all its tiles to it. */
    int cells = reading->shape.rows * reading->shape.columns;
    const Row *last = grouper->count ? &grouper->rows[grouper->count - 1] : NULL;
    if (!last || grouper->size.rows)
        return true;
    if (last->count == 1)
        return last->cells->value != row->count || grouper->history.delivered;
    if (last->count == 2)
        return last->cells[1].value != row->count || last->cells[0].value == 1;
    return last->count != row->count || shares_tile(last, cells);
}

static void add_marked(Grouper *grouper, const Row *row) {
    if (grouper->group == GROUP_TOO_LARGE)
        return;
    push_row(grouper, row);
    if (grouper->nested && (row->count > LONGEST_SIDE + 1 || (grouper->count == 2 && rows_look_flat(grouper->rows, 2))))
        grouper->group = GROUP_LIST;
    while (grouper->group == GROUP_LIST && grouper->count)
        deliver_rows(grouper, 1);
    if (grouper->count > LONGEST_SIDE || (grouper->count > 1 && cells_in_use(grouper) > QUEUE_CELLS)) {
        deliver_error(grouper, grouper->rows->line, "a board's sides are 1 to 100, and this one is larger");
        grouper->count = 0;
        grouper->group = GROUP_TOO_LARGE;
    }
}

void grouper_add(Grouper *grouper, const Row *row) {
    if (grouper->group != GROUP_NONE) {
        add_marked(grouper, row);
        return;
    }
    bool whole = is_whole_line(grouper, row);
    if (whole && !grouper->count && !row->size.rows) {
        grouper->history.grid = (Shape){0, 0};
        deliver_reading(grouper, row->line);
        return;
    }
    bool alone = whole || row->count > LONGEST_SIDE + 1 || row->has_prefix;
    if (alone)
        settle(grouper, true);
    push_row(grouper, row);
    if (alone)
        deliver_rows(grouper, 1);
    else
        settle(grouper, false);
}

void grouper_skip(Grouper *grouper) {
    if (grouper->gap < INT_MAX)
        grouper->gap++;
    if (grouper->group != GROUP_NONE || grouper->gap > LONGEST_SIDE)
        return;
    /* A person ends a position with an empty line; but one after the first row may be double spacing. */
    int spacing = grouper->count > 1 ? grouper->rows[1].gap : 1;
    settle(grouper, grouper->typed && grouper->gap > spacing);
}

bool grouper_expects(const Grouper *grouper, int width, bool packed) {
    return width >= 3 && grouper->count && grouper->count < width &&
           row_width(&grouper->rows[grouper->count - 1], packed) == width;
}

void grouper_begin(Grouper *grouper, bool nested) {
    if (grouper->group != GROUP_NONE)
        return;
    settle(grouper, true);
    grouper->group = GROUP_GRID;
    grouper->nested = nested;
}

void grouper_end(Grouper *grouper) {
    if (grouper->group == GROUP_GRID && grouper->count)
        deliver_rows(grouper, grouper->count);
    grouper->group = GROUP_NONE;
    settle(grouper, true);
}

void grouper_fail(Grouper *grouper, uint64_t line, const char *cause) {
    bool reported = grouper->group == GROUP_TOO_LARGE;
    if (grouper->group != GROUP_NONE)
        grouper->count = 0;
    grouper_end(grouper);
    if (!reported)
        deliver_error(grouper, line, cause);
}

void grouper_abandon(Grouper *grouper, uint64_t line, const char *cause) {
    grouper->typed = false;
    grouper->gap = LONGEST_SIDE - 1;
    grouper_skip(grouper);
    grouper->count = 0;
    grouper->group = GROUP_NONE;
    deliver_error(grouper, line, cause);
}

void grouper_finish(Grouper *grouper) {
    grouper_end(grouper);
    const Header *header = &grouper->header;
    if (header->size.rows)
        deliver_error(grouper, header->line, "a size with no board below it");
    else if (header->lines)
        deliver_error(grouper, header->line, "a number with no board below it; a 1x1 board needs --size");
}
