/* A plain flood, one entry at a time. It finds its edges by sliding the blank cell by cell, not in the graph. */
#include <endian.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#include "pdb/multi/table.h"
#include "platform/memory.h"
#include "platform/threads.h"

typedef struct {
    const LineTable *table;
    const Job *job;
    uint8_t *seen, *newest; /* the newest of each axis are those of its last level */
    size_t shape_bytes;
    Axis axis;
    int level;
    atomic_uint_fast64_t found, wrong;
} Flood;

/* A shape's tiles on the board, and the shifts of the moves that have been played from it. */
typedef struct {
    Cells occupied;
    int blank;
    int shift_count;
    uint8_t shifts[LINE_MOST_STOPS];
} Walk;

static Walk walk_from(const LineGraph *graph, Axis axis, size_t shape) {
    Walk walk = {.blank = line_cell(graph, axis, (int)(shape / graph->masks), line_rest(graph, axis))};
    unsigned rank = shape % graph->masks;
    for (int count = graph->tiles, bit = graph->rows * graph->columns - 2; count > 0; bit--) {
        if (graph->choose[bit][count] <= rank) {
            rank -= graph->choose[bit][count--];
            walk.occupied |= cell_bit(bit + (bit >= walk.blank));
        }
    }
    return walk;
}

static void slide_to(const LineGraph *graph, Walk *walk, Axis axis, int stop) {
    int target = line_cell(graph, axis, line_of_cell(graph, axis, walk->blank), stop);
    int step = (axis == AXIS_ROW ? 1 : graph->columns) * (target > walk->blank ? 1 : -1);
    for (; walk->blank != target; walk->blank += step) {
        if (!(walk->occupied & cell_bit(walk->blank + step)))
            continue;
        if (axis == AXIS_COLUMN)
            walk->shifts[walk->shift_count++] = shift_of_move(walk->occupied, walk->blank + step, walk->blank);
        walk->occupied ^= cell_bit(walk->blank) | cell_bit(walk->blank + step);
    }
}

static size_t shape_at(const LineGraph *graph, Axis axis, const Walk *walk) {
    uint8_t cells[PATTERN_MOST_TILES] = {0};
    int count = 0;
    for (Cells left = walk->occupied; left; left &= left - 1)
        cells[count++] = cells_first(left);
    return graph->first_shape[axis] + line_state_of(graph, axis, cells, walk->blank).shape;
}

/* Sets in `into` the orders that the newest ones at the end of the walk come from. */
static void follow_back(const Flood *flood, const Walk *walk, uint8_t *into) {
    const LineGraph *graph = flood->table->graph;
    const uint8_t *from = flood->newest + shape_at(graph, !flood->axis, walk) * flood->shape_bytes;
    for (size_t word = 0; word < flood->shape_bytes / 8; word++) {
        uint64_t orders;
        memcpy(&orders, from + 8 * word, sizeof orders);
        for (orders = le64toh(orders); orders; orders &= orders - 1) {
            unsigned order = 64 * word + __builtin_ctzll(orders);
            for (int index = walk->shift_count - 1; index >= 0; index--)
                order = order_shifted(graph->row_moves, order, shift_reversed(walk->shifts[index]));
            into[order / 8] |= 1 << order % 8;
        }
    }
}

static bool flood_shape(void *context, size_t shape, int worker) {
    Flood *flood = context;
    const LineGraph *graph = flood->table->graph;
    size_t first = (graph->first_shape[flood->axis] + shape) * flood->shape_bytes;
    memset(flood->newest + first, 0, flood->shape_bytes);
    Walk start = walk_from(graph, flood->axis, shape);
    for (int stop = 0; stop < graph->stops[flood->axis]; stop++) {
        Walk walk = start;
        slide_to(graph, &walk, flood->axis, stop);
        slide_to(graph, &walk, !flood->axis, line_rest(graph, !flood->axis));
        follow_back(flood, &walk, flood->newest + first);
    }
    uint8_t expected = flood->level & 2 ? 0xff : 0;
    uint64_t found = 0, wrong = 0;
    for (size_t byte = first; byte < first + flood->shape_bytes; byte++) {
        uint8_t fresh = flood->newest[byte] &= ~flood->seen[byte];
        if (fresh) {
            flood->seen[byte] |= fresh;
            found += __builtin_popcount(fresh);
            wrong += __builtin_popcount(fresh & (flood->table->bits[byte] ^ expected));
        }
    }
    atomic_fetch_add(&flood->wrong, wrong);
    found += atomic_fetch_add(&flood->found, found);
    return worker > 0 || job_continues(flood->job, (double)found / 8 / (double)line_table_bytes(graph));
}

static bool run(Flood *flood, const TableFigures *claimed, Error *error) {
    const LineTable *table = flood->table;
    const LineGraph *graph = table->graph;
    flood->axis = table->key.last;
    uint64_t goal = line_entry(graph, flood->axis, line_pattern_goal(&table->key, graph));
    flood->seen[goal / 8] = flood->newest[goal / 8] = 1 << goal % 8;
    flood->wrong = line_bit(table->bits, goal);
    flood->found = 1;

    TableFigures figures = {0};
    while (flood->found > figures.entries) {
        figures.distance_sum += (flood->found - figures.entries) * flood->level;
        figures.entries = flood->found;
        figures.longest = flood->level++;
        flood->axis = !flood->axis;
        if (!threads_for_each(flood->job->threads, line_shapes(graph, flood->axis), flood_shape, flood))
            return FAIL_STOPPED(error);
    }
    uint64_t wrong = flood->wrong;
    for (size_t byte = 0; byte < line_table_bytes(graph); byte++)
        wrong += __builtin_popcount(table->bits[byte] & ~flood->seen[byte]);

    if (wrong)
        return FAIL(error, ERROR_TABLE_DAMAGED, "the table is damaged: %" PRIu64 " of its entries are wrong", wrong);
    if (figures.entries != claimed->entries || figures.distance_sum != claimed->distance_sum ||
        figures.longest != claimed->longest)
        return FAIL(error, ERROR_TABLE_DAMAGED, "the table is damaged: the figures in its header are wrong");
    return true;
}

bool line_table_verify(const LineTable *table, const TableFigures *figures, const Job *job, Error *error) {
    size_t bytes = line_table_bytes(table->graph);
    Flood flood = {table, job, memory_allocate(bytes), memory_allocate(bytes),
                   .shape_bytes = bytes / table->graph->first_shape[AXES]};
    bool sound = flood.seen && flood.newest ? run(&flood, figures, error) : FAIL_MEMORY(error);
    memory_release(flood.seen, bytes);
    memory_release(flood.newest, bytes);
    return sound;
}
