#include "pdb/verifier.h"

#include <endian.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#include "pdb/graph.h"
#include "platform/memory.h"
#include "platform/threads.h"

enum { SHAPES_PER_TASK = 32 };

typedef struct {
    const Table *table;
    const Job *job;
    ShapeGraph graph;
    uint8_t *seen;
    uint8_t *newest; /* for each shape, the entries of the last level of its colour */
    int level;
    atomic_uint_fast64_t found, wrong;
} Flood;

size_t table_verify_bytes(const Space *space) {
    return 3 * space_bytes(space) + graph_bytes(space);
}

/* Sets in `into` the orders that those of a neighbour lead to. */
static void follow(const Flood *flood, Edge edge, uint8_t *into) {
    const Space *space = flood->table->space;
    size_t bytes = space_shape_bytes(space);
    const uint8_t *from = flood->newest + edge.neighbour * bytes;
    unsigned shift = shift_reversed(edge.shift);
    for (unsigned word = 0; word < bytes / 8; word++) {
        uint64_t orders;
        memcpy(&orders, from + 8 * word, sizeof orders);
        for (orders = le64toh(orders); orders; orders &= orders - 1) {
            unsigned order = order_shifted(space->row_moves, 64 * word + __builtin_ctzll(orders), shift);
            into[order / 8] |= 1 << order % 8;
        }
    }
}

static bool flood_shapes(void *context, size_t task, int worker) {
    Flood *flood = context;
    const Table *table = flood->table;
    size_t bytes = space_shape_bytes(table->space), end = (task + 1) * SHAPES_PER_TASK;
    uint8_t expected = flood->level & 2 ? 0xff : 0;
    uint64_t found = 0, wrong = 0;
    for (size_t shape = task * SHAPES_PER_TASK; shape < end && shape < table->space->shapes; shape++) {
        ShapeNode node = flood->graph.nodes[shape];
        if (node.is_odd != flood->level % 2)
            continue;
        memset(flood->newest + shape * bytes, 0, bytes);
        for (int index = 0; index < node.edges; index++)
            follow(flood, flood->graph.edges[node.first_edge + index], flood->newest + shape * bytes);
        for (size_t byte = shape * bytes; byte < (shape + 1) * bytes; byte++) {
            uint8_t fresh = flood->newest[byte] &= ~flood->seen[byte];
            if (fresh) {
                flood->seen[byte] |= fresh;
                found += __builtin_popcount(fresh);
                wrong += __builtin_popcount(fresh & (table->bits[byte] ^ expected));
            }
        }
    }
    atomic_fetch_add(&flood->wrong, wrong);
    found += atomic_fetch_add(&flood->found, found);
    return worker > 0 || job_continues(flood->job, (double)found / (double)table->figures.entries);
}

static bool run(Flood *flood, Error *error) {
    const Table *table = flood->table;
    uint64_t goal = space_entry(table->space, table->home, table->pattern.blank_home);
    flood->seen[goal / 8] = flood->newest[goal / 8] = 1 << goal % 8;
    flood->wrong = table_bit(table, goal);
    flood->found = 1;

    TableFigures figures = {0};
    size_t tasks = (table->space->shapes + SHAPES_PER_TASK - 1) / SHAPES_PER_TASK;
    while (flood->found > figures.entries) {
        figures.distance_sum += (flood->found - figures.entries) * flood->level;
        figures.entries = flood->found;
        figures.longest = flood->level++;
        if (!threads_for_each(flood->job->threads, tasks, flood_shapes, flood))
            return FAIL_STOPPED(error);
    }
    uint64_t wrong = flood->wrong;
    for (size_t byte = 0; byte < space_bytes(table->space); byte++)
        wrong += __builtin_popcount(table->bits[byte] & ~flood->seen[byte]);

    if (wrong)
        return FAIL(error, ERROR_TABLE_DAMAGED, "the table is damaged: %" PRIu64 " of its entries are wrong", wrong);
    if (figures.entries != table->figures.entries || figures.distance_sum != table->figures.distance_sum ||
        figures.longest != table->figures.longest)
        return FAIL(error, ERROR_TABLE_DAMAGED, "the table is damaged: the figures in its header are wrong");
    return true;
}

bool table_verify(const Table *table, const Job *job, Error *error) {
    size_t bytes = space_bytes(table->space);
    Flood flood = {.table = table, .job = job, .seen = memory_allocate(bytes), .newest = memory_allocate(bytes)};
    bool sound =
        flood.seen && flood.newest && graph_make(&flood.graph, table) ? run(&flood, error) : FAIL_MEMORY(error);
    graph_release(&flood.graph);
    memory_release(flood.seen, bytes);
    memory_release(flood.newest, bytes);
    return sound;
}
