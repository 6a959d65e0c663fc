#include "src/text/extent.h"

#include <string.h>

/* The tiles of the rows taken so far. */
typedef struct {
    bool packed;
    bool faulty; /* a word, or a tile twice */
    int count;
    int64_t highest;
    uint64_t seen[MOST_CELLS / 64 + 1];
} Tally;

static int64_t tile_at(const Tally *tally, const Row *row, int index) {
    /* Only 3x4 and larger boards need b for eleven. */
    int64_t value = row_value(row, tally->packed, index, row->packed_count < 4);
    return value == CELL_EMPTY ? 0 : value;
}

static bool has_seen(const Tally *tally, int64_t tile) {
    return tile >= 0 && tile <= MOST_CELLS && tally->seen[tile / 64] >> tile % 64 & 1;
}

static void take_row(Tally *tally, const Row *row) {
    for (int index = 0; index < row_width(row, tally->packed); index++) {
        int64_t tile = tile_at(tally, row, index);
        tally->count++;
        if (tile < 0 || tile > MOST_CELLS || has_seen(tally, tile)) {
            tally->faulty = true;
        } else {
            tally->seen[tile / 64] |= (uint64_t)1 << tile % 64;
            tally->highest = tile > tally->highest ? tile : tally->highest;
        }
    }
}

/* Whether the tiles fill this many cells, with a blank or a stand-in for it, or with one cell left for it. */
static bool fills(const Tally *tally, int cells) {
    bool blank = has_seen(tally, 0);
    if (tally->count == cells)
        return tally->highest == cells - blank;
    return tally->count == cells - 1 && !blank && tally->highest == cells - 1;
}

/* A tie counts as continuing, which at worst gives an error; the other way could answer for half a board. */
static bool continues(const Tally *tally, const Row *row) {
    int balance = 0, width = row_width(row, tally->packed);
    for (int index = 0; index < width; index++) {
        int64_t tile = tile_at(tally, row, index);
        if (tile != 0)
            balance += has_seen(tally, tile) ? -1 : 1;
    }
    return width > 0 && balance >= 0;
}

bool rows_look_flat(const Row *rows, int count) {
    /* In two or more rows of a grid, at most half of the tiles are smaller than the width. */
    int small = 0, cells = 0;
    for (const Row *row = rows; row < rows + count; row++) {
        cells += row->count;
        for (int index = 0; index < row->count; index++)
            small += row->cells[index].value != CELL_WORD && row->cells[index].value < row->count;
    }
    return rows->count >= 4 && rows[count - 1].count >= 4 && 3 * small >= 2 * cells;
}

/* Whether more lines are skipped before this row, or after the last, than between the first two of its grid. */
static bool gap_before(const Queue *queue, int first, int index) {
    int gap = index < queue->count ? queue->rows[index].gap : queue->gap;
    return index >= first + 2 && gap > queue->rows[first + 1].gap;
}

static bool ends_before(const Queue *queue, int first, int index) {
    return (index == queue->count && queue->ended) || gap_before(queue, first, index);
}

/* ---- Sound positions ---- */

static int flat_extent(const Queue *queue, int first) {
    const Row *row = &queue->rows[first];
    if (!try_flat(row, queue->size, queue->scratch))
        return EXTENT_NONE;
    bool written = queue->scratch->blank_written;
    if (queue->size.rows && (written || queue->typed))
        return 1;
    if (first + 1 == queue->count)
        return queue->ended ? 1 : EXTENT_WAIT;
    bool packed = row->count == 1;
    Tally tally = {.packed = packed && row[1].count == 1};
    if (packed && !tally.packed)
        return 1;
    take_row(&tally, row);
    return continues(&tally, row + 1) && row_width(row + 1, packed) > 1 ? EXTENT_NONE : 1;
}

/* Whether a full grid is final without a look at the next row. */
static bool is_final(const Queue *queue, int first, Shape shape, const Tally *tally) {
    if (shape_equals(queue->size, shape.rows, shape.columns))
        return true;
    if (queue->typed && shape.rows == shape.columns && tally->highest < shape.rows * shape.columns)
        return true;
    return shape.rows >= shape.columns && gap_before(queue, first, first + shape.rows);
}

static int grid_extent(const Queue *queue, int first, bool packed) {
    const Row *rows = queue->rows + first;
    int available = queue->count - first, width = row_width(rows, packed), fallback = EXTENT_NONE;
    if (available > 1 && row_width(rows + 1, packed) == width + 1)
        width++;
    Tally tally = {.packed = packed};
    for (int height = 1; height <= available; height++) {
        const Row *row = &rows[height - 1], *next = row + 1;
        take_row(&tally, row);
        if (tally.faulty || row_width(row, packed) > width || tally.count < height * width - 1 ||
            (packed && row->count > 1))
            return fallback;
        if (height == 1 || !fills(&tally, height * width))
            continue;
        if (is_final(queue, first, (Shape){height, width}, &tally))
            return height;
        if (height == available)
            return queue->ended ? height : EXTENT_WAIT;
        bool gap = gap_before(queue, first, first + height);
        if (!continues(&tally, next))
            return fallback && !gap ? fallback : height;
        int next_width = row_width(next, packed);
        if (gap || (next_width != width && (height >= width || next_width == 1)))
            fallback = height;
    }
    return queue->ended ? fallback : EXTENT_WAIT;
}

/* One cell a line. Headers look the same, so the blank must be written and no wider row may follow directly. */
static int column_extent(const Queue *queue, int first) {
    Tally tally = {.packed = false};
    for (int index = first; index < queue->count && queue->rows[index].count == 1; index++) {
        take_row(&tally, &queue->rows[index]);
        if (tally.faulty)
            return EXTENT_NONE;
        bool whole = tally.count > 1 && has_seen(&tally, 0) && fills(&tally, tally.count);
        if (whole && (tally.count == queue->size.rows * queue->size.columns || ends_before(queue, first, index + 1)))
            return tally.count;
    }
    return first + tally.count == queue->count && !queue->ended ? EXTENT_WAIT : EXTENT_NONE;
}

int sound_extent(const Queue *queue, int first) {
    const Row *row = &queue->rows[first];
    int extent = flat_extent(queue, first);
    if (extent != EXTENT_NONE)
        return extent;
    if (row->count > 1)
        return grid_extent(queue, first, false);
    if (row->packed_count)
        extent = grid_extent(queue, first, true);
    /* The top row of a grid two wide may be one tile and a hole. */
    if (extent == EXTENT_NONE && first + 1 < queue->count && row[1].count == 2 && queue->size.columns == 2)
        extent = grid_extent(queue, first, false);
    return extent != EXTENT_NONE ? extent : column_extent(queue, first);
}

/* ---- Faulty positions ---- */

typedef enum { NO, YES, NOT_YET } Answer;

/* Whether a faulty position could end before this row: at a gap, or where a sound one of a likely height begins. */
static Answer can_end_before(const Queue *queue, int index, int height) {
    if (index > queue->count)
        return queue->ended ? NO : NOT_YET;
    if (ends_before(queue, 0, index))
        return YES;
    if (index == queue->count)
        return NOT_YET;
    int extent = sound_extent(queue, index);
    const Row *row = &queue->rows[index];
    if (extent == EXTENT_WAIT)
        return NOT_YET;
    return extent > 1 && (extent == height || extent == row_width(row, row->count == 1)) ? YES : NO;
}

/* The rows up to the first that mostly repeats tiles, or follows a gap. */
static int run_of_new_tiles(const Queue *queue, bool packed) {
    Tally tally = {.packed = packed};
    int run = 0;
    do {
        take_row(&tally, &queue->rows[run++]);
    } while (run < queue->count && !gap_before(queue, 0, run) &&
             (continues(&tally, &queue->rows[run]) || (queue->rows->count == 1 && !packed)) &&
             (queue->rows[run].count == 1) == (queue->rows->count == 1));
    return run;
}

int faulty_extent(const Queue *queue) {
    const Row *rows = queue->rows;
    bool packed = rows->count == 1 && rows->packed_count;
    int width = row_width(rows, packed), cells = queue->size.rows * queue->size.columns;
    bool long_list = cells ? width >= cells - 1 && width > queue->size.columns + 1
                           : width >= 8 && (packed || rows_look_flat(rows, 1));
    if (long_list || queue->size.rows == 1 || (queue->count > 1 && rows_look_flat(rows, 2)))
        return 1;

    int height = queue->size.rows ? queue->size.rows : queue->previous.columns == width ? queue->previous.rows : width;
    if (queue->typed && queue->count >= height)
        return queue->count;
    int run = run_of_new_tiles(queue, packed);
    Answer answer = can_end_before(queue, run, run < 2 ? height : run);
    if (answer != NO)
        return answer == YES ? run : EXTENT_WAIT;
    /* A row has been repeated, lost or garbled. */
    for (int end = height; end > 0; end--) {
        answer = can_end_before(queue, end, height);
        if (answer != NO)
            return answer == YES ? end : EXTENT_WAIT;
    }
    return run;
}
