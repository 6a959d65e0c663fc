#include "src/text/grouper.h"

#include <limits.h>
#include <string.h>

#include "src/text/flat.h"
#include "src/text/margins.h"
#include "src/text/side_by_side.h"

enum { MIN_WHOLE_LINE_CELLS = 9 };

void grouper_init(Grouper *grouper, Dimensions size, bool typed, slidestar_entry_receiver *receiver, void *context) {
    memset(grouper, 0, offsetof(Grouper, delivery));
    delivery_init(&grouper->delivery, size, typed, receiver, context);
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
    copy->is_under_rule = grouper->ruled;
    grouper->gap = 0;
    grouper->ruled = false;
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

/* Delivers the first rows as one position, or its error, and drops them. */
static void deliver_rows(Grouper *grouper, int count) {
    const Row *next = count < grouper->count ? &grouper->rows[count] : NULL;
    grouper->delivery.history.has_margins = false;
    delivery_read(&grouper->delivery, &(Block){grouper->rows, count, next, grouper->group != GROUP_NONE});
    drop_rows(grouper, count);
}

static void deliver_within_margins(Grouper *grouper, Margins margins) {
    if (margins.has_top) {
        delivery_label(&grouper->delivery, grouper->rows->label);
        grouper->rows[1].gap += grouper->rows->gap + 1;
        drop_rows(grouper, 1);
    }
    for (int index = 0; margins.has_left && index < margins.extent; index++)
        grouper->rows[index] = without_first_cell(&grouper->rows[index]);
    deliver_rows(grouper, margins.extent);
    grouper->delivery.history.has_margins = true;
}

/* ---- Settling ---- */

static bool is_zeros(const Row *row) {
    return row->count <= 2 && row->cells[0].value == 0 && row->cells[row->count - 1].value == 0;
}

typedef enum { NOT_SETTLED, SETTLED, MUST_WAIT } Settling;

/* Settles the head of the queue if it is more than one plain board: two side by side, or one with labels round it.
 * `plain` is the extent of the sound position there, if there is one. */
static Settling settle_arrangement(Grouper *grouper, const RowQueue *queue, int plain) {
    Delivery *delivery = &grouper->delivery;
    bool is_whole = plain >= queue->rows->count || (plain != EXTENT_NONE && !queue->rows->arrow && queue->size.rows);
    int extent = is_whole ? EXTENT_NONE : side_by_side_extent(delivery, queue, plain);
    if (extent == EXTENT_WAIT)
        return MUST_WAIT;
    if (extent != EXTENT_NONE) {
        deliver_side_by_side(delivery, queue->rows, extent);
        drop_rows(grouper, extent);
        return SETTLED;
    }
    Margins margins = find_margins(&delivery->history, queue, plain);
    if (margins.extent == EXTENT_WAIT)
        return MUST_WAIT;
    if (margins.extent != EXTENT_NONE)
        deliver_within_margins(grouper, margins);
    else if (is_lone_margin(&delivery->history, queue, plain))
        drop_rows(grouper, 1);
    else
        return NOT_SETTLED;
    return SETTLED;
}

/* Delivers or sets aside what is at the head of the queue. False if that has to wait for more rows. */
static bool settle_head(Grouper *grouper, bool ended) {
    Delivery *delivery = &grouper->delivery;
    const Row *rows = grouper->rows;
    RequiredSize required = delivery_required_size(delivery, rows, false);
    RowQueue queue = {.rows = rows,
                      .count = grouper->count,
                      .gap = grouper->gap,
                      .ended = ended,
                      .typed = delivery->typed,
                      .size = required.shape,
                      .length_last = required.length_last,
                      .previous = delivery->history.grid,
                      .scratch = &delivery->reading};
    int extent = sound_extent(&queue, 0);
    if (extent == EXTENT_WAIT)
        return false;
    Settling arrangement = settle_arrangement(grouper, &queue, extent);
    if (arrangement != NOT_SETTLED)
        return arrangement == SETTLED;
    /* Judges end their input with 0 or 0 0. */
    if (extent == EXTENT_NONE && ended && queue.count == 1 && delivery->history.delivered && is_zeros(rows)) {
        drop_rows(grouper, 1);
        return true;
    }
    Dimensions size;
    int header = header_extent(&delivery->header, &delivery->history, &queue, extent, &size);
    if (header == EXTENT_WAIT)
        return false;
    if (header) {
        delivery_add_header(delivery, rows, size);
        drop_rows(grouper, 1);
        return true;
    }
    /* The next row tells a count of boards from an id. */
    int64_t number = delivery->header.number;
    bool maybe_count = !delivery->history.delivered && number > 1 && number != rows->count && !queue.size.rows;
    if (extent == queue.count && maybe_count && !ended && !delivery->typed)
        return false;
    int faulty = extent == EXTENT_NONE ? faulty_extent(&queue) : spoiled_extent(&queue, extent);
    if (faulty == EXTENT_WAIT)
        return false;
    deliver_rows(grouper, faulty != EXTENT_NONE ? faulty : extent);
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

/* Whether a row is a whole position, to be answered at once; if so it is the delivery's reading. */
static bool is_whole_line(Grouper *grouper, const Row *row) {
    Delivery *delivery = &grouper->delivery;
    Reading *reading = &delivery->reading;
    if (row->count < MIN_WHOLE_LINE_CELLS && row->packed_count < MIN_WHOLE_LINE_CELLS)
        return false;
    RequiredSize required = delivery_required_size(delivery, row, true);
    if (!try_flat(row, required, reading) || !reading->blank_written)
        return false;
    /* The first board with a length after it waits for the next line or a pause, since many wide grids begin so. */
    if (is_board_and_length(row, reading) && !required.length_last && !required.shape.rows)
        return false;
    /* It is a row of a wide grid if a header says so, or the rows above have left all its tiles to it. */
    int cells = reading->shape.rows * reading->shape.columns;
    const Row *last = grouper->count ? &grouper->rows[grouper->count - 1] : NULL;
    if (!last || delivery->size.rows)
        return true;
    if (last->count == 1)
        return last->cells->value != row->count || delivery->history.delivered;
    if (last->count == 2)
        return last->cells[1].value != row->count || last->cells[0].value == 1;
    return last->count != row->count || shares_tile(last, cells);
}

static void add_marked(Grouper *grouper, const Row *row) {
    if (grouper->group == GROUP_TOO_LARGE)
        return;
    push_row(grouper, row);
    if (grouper->nested && (row->count > MAX_SIDE + 1 || (grouper->count == 2 && rows_look_flat(grouper->rows, 2))))
        grouper->group = GROUP_LIST;
    while (grouper->group == GROUP_LIST && grouper->count)
        deliver_rows(grouper, 1);
    if (grouper->count > MAX_SIDE || (grouper->count > 1 && cells_in_use(grouper) > QUEUE_CELLS)) {
        delivery_error(&grouper->delivery, grouper->rows->line, "a board's sides are 1 to 100, and this one is larger");
        grouper->count = 0;
        grouper->group = GROUP_TOO_LARGE;
    }
}

void grouper_add(Grouper *grouper, const Row *row) {
    if (tile_cells_add(&grouper->tile_cells, &grouper->delivery, row))
        return;
    if (grouper->group != GROUP_NONE) {
        add_marked(grouper, row);
        return;
    }
    bool whole = is_whole_line(grouper, row);
    if (whole && !grouper->count && !row->size.rows) {
        delivery_list(&grouper->delivery, row);
        return;
    }
    bool alone = whole || row->count > MAX_SIDE + 1 || row->has_prefix;
    if (alone)
        settle(grouper, true);
    push_row(grouper, row);
    if (alone)
        deliver_rows(grouper, 1);
    else
        settle(grouper, false);
}

void grouper_skip(Grouper *grouper, bool is_rule) {
    grouper->ruled = is_rule;
    if (grouper->gap < INT_MAX)
        grouper->gap++;
    if (grouper->group != GROUP_NONE || grouper->gap > MAX_SIDE)
        return;
    /* A person ends a position with an empty line; but one after the first row may be double spacing. */
    int spacing = grouper->count > 1 ? grouper->rows[1].gap : 1;
    settle(grouper, grouper->delivery.typed && grouper->gap > spacing);
}

void grouper_begin_tile_cells(Grouper *grouper, uint64_t line) {
    tile_cells_end(&grouper->tile_cells, &grouper->delivery);
    Dimensions size;
    if (grouper->count && gives_size(&grouper->rows[grouper->count - 1], &size))
        grouper->count--;
    else
        size = grouper->delivery.header.size;
    grouper_end(grouper);
    tile_cells_begin_start(&grouper->tile_cells, &grouper->delivery, size, line);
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
    if (grouper->group != GROUP_NONE && grouper->count) {
        delivery_label(&grouper->delivery, grouper->rows->label);
        grouper->count = 0;
    }
    grouper_end(grouper);
    if (!reported)
        delivery_error(&grouper->delivery, line, cause);
}

void grouper_abandon(Grouper *grouper, uint64_t line, const char *cause) {
    grouper->delivery.typed = false;
    grouper->gap = MAX_SIDE - 1;
    grouper_skip(grouper, false);
    grouper->count = 0;
    grouper->group = GROUP_NONE;
    delivery_error(&grouper->delivery, line, cause);
}

bool grouper_pause(Grouper *grouper, Label coming, bool begun) {
    Delivery *delivery = &grouper->delivery;
    const Row *row = grouper->rows;
    if (grouper->count == 1 && grouper->group == GROUP_NONE && row->count > MIN_WHOLE_LINE_CELLS && !begun &&
        delivery->header.number != row->count &&
        try_flat(row, delivery_required_size(delivery, row, true), &delivery->reading) &&
        is_board_and_length(row, &delivery->reading) && delivery->reading.blank_written)
        deliver_rows(grouper, 1);
    Label label = delivery->label;
    if (label.role == SLIDESTAR_ROLE_NONE)
        label = grouper->count ? row->label : coming;
    /* A doubtful label with nothing after it may be the last word, as END is. */
    bool has_rows = grouper->count || delivery->header.lines || begun;
    return delivery_role(delivery, label) == SLIDESTAR_ROLE_GOAL && (has_rows || !label.is_doubtful);
}

void grouper_finish(Grouper *grouper) {
    tile_cells_end(&grouper->tile_cells, &grouper->delivery);
    grouper_end(grouper);
    delivery_finish(&grouper->delivery);
}
