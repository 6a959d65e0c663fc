#include "src/text/side_by_side.h"

#include <stdlib.h>

static int gap_before_cell(const Row *row, int index) {
    return (uint16_t)(row->cells[index].start - row->cells[index - 1].end);
}

/* Where the left board's cells end and the right board's begin. In a spreadsheet, or between two boxes, an empty cell
 * lies between. `usual` has the fewest empty cells that any row has at each end; one more is a blank. */
static void find_middle(const Row *row, const Row *usual, int *left_end, int *right_start) {
    int before = row->empty_before > usual->empty_before, after = row->empty_after > usual->empty_after;
    int width = before + row->count + after, half = width / 2 - before;
    *left_end = *right_start = row->arrow ? row->arrow : half;
    if (row->arrow || width % 2 == 0 || half + 1 >= row->count)
        return;
    if (row->cells[half].value == CELL_EMPTY)
        *right_start = half + 1;
    else if (gap_before_cell(row, half + 1) > gap_before_cell(row, half))
        *left_end = *right_start = half + 1;
}

static void take_halves(const Row *rows, int count, bool is_right, Row *halves) {
    Row usual = *rows;
    for (const Row *row = rows; row < rows + count; row++) {
        usual.empty_before = row->empty_before < usual.empty_before ? row->empty_before : usual.empty_before;
        usual.empty_after = row->empty_after < usual.empty_after ? row->empty_after : usual.empty_after;
    }
    for (int index = 0; index < count; index++) {
        int left_end, right_start;
        find_middle(&rows[index], &usual, &left_end, &right_start);
        Row *half = &halves[index];
        *half = rows[index];
        half->cells += is_right ? right_start : 0;
        half->count = is_right ? half->count - right_start : left_end;
        half->packed_count = 0;
        half->label = (Label){0};
        *(is_right ? &half->empty_before : &half->empty_after) = 0;
    }
}

/* How many of the two halves are boards. If `strict`, each must have 9 cells or more and show its blank, which a half
 * of one faulty board hardly does by chance. */
static int count_sound_halves(const Delivery *delivery, const RowQueue *queue, int count, bool strict) {
    const Reading *reading = queue->scratch;
    int sound = 0;
    for (int is_right = 0; is_right < 2; is_right++) {
        Row halves[MAX_SIDE];
        take_halves(queue->rows, count, is_right, halves);
        if (read_rows(halves, count, true, delivery_required_size(delivery, halves, count == 1), queue->scratch))
            sound += !strict || (reading->blank_written && reading->shape.rows * reading->shape.columns >= 9);
    }
    return sound;
}

static Label heading_of(const Delivery *delivery, const Row *rows) {
    return rows->label.role != SLIDESTAR_ROLE_NONE ? rows->label : delivery->label;
}

/* The boards take the rows of their width up to a gap. One sound half, or an arrow in a grid, shows that two boards are
 * meant; the other half then gets its own error. */
int side_by_side_extent(const Delivery *delivery, const RowQueue *queue, int plain) {
    const Row *rows = queue->rows;
    bool has_arrow = false;
    int count = 0;
    for (; count < queue->count && count < MAX_SIDE && !gap_before(queue, 0, count); count++) {
        const Row *row = &rows[count];
        if (row->count < 4 || abs(row->count - rows->count) > 2 || row->arrow == row->count ||
            (count && row->label.role != SLIDESTAR_ROLE_NONE))
            break;
        has_arrow |= row->arrow > 1;
    }
    bool is_announced = has_arrow || heading_of(delivery, rows).is_pair;
    if (!count || !(is_announced || (delivery->expects_pairs && plain == EXTENT_NONE)))
        return EXTENT_NONE;
    /* Each line may hold a pair of its own. */
    if (count_sound_halves(delivery, queue, 1, true) == 2)
        return 1;
    Row left[2];
    take_halves(rows, count > 1 ? 2 : 1, false, left);
    bool is_whole = count < queue->count || queue->ended || gap_before(queue, 0, count);
    if (count > 1 && rows_look_flat(left, 2))
        count = 1;
    else if (!is_whole)
        return EXTENT_WAIT;
    return has_arrow || count_sound_halves(delivery, queue, count, !is_announced) ? count : EXTENT_NONE;
}

void deliver_side_by_side(Delivery *delivery, const Row *rows, int count) {
    Label heading = heading_of(delivery, rows);
    bool is_goal_first = heading.is_pair && heading.role == SLIDESTAR_ROLE_GOAL;
    Header header = delivery->header;
    for (int is_right = 0; is_right < 2; is_right++) {
        Row halves[MAX_SIDE];
        take_halves(rows, count, is_right, halves);
        halves->label.role = is_right == is_goal_first ? SLIDESTAR_ROLE_START : SLIDESTAR_ROLE_GOAL;
        delivery->header = header;
        delivery_read(delivery, &(Block){.rows = halves, .count = count, .marked = true});
    }
    /* The heading stands for the lines of lists that follow it too. */
    if (count == 1 && heading.is_pair)
        delivery_label(delivery, heading);
}
