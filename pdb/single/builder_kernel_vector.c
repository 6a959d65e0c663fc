/* The kernel in vectors. It moves lanes with the instruction that looks bytes up in a table. */
#include "pdb/single/builder_kernel.h"
#include "platform/vector.h"

static void prepare(LaneControls *controls) {
    for (int move = 0; move < LANE_MOVES; move++) {
        for (int lane = 0; lane < LANES; lane++) {
            int target = order_lane_moves[move][lane];
            controls->sources[move].byte[target] = lane / 8;
            controls->sources[move].bit[target] = 1 << lane % 8;
        }
    }
}

/* A row with a byte for each lane, which is not zero if the lane is set. */
typedef struct {
    Bytes parts[VECTORS_OF_128_BYTES];
} WideRow;

/* So many wide rows fit in the registers, with one to spare. */
enum { MAX_BAND = (VECTOR_REGISTERS - 1) / VECTORS_OF_128_BYTES };
_Static_assert(FEW_ROWS % MAX_BAND == 0, "the bands must cover the rows");

/* Adds a row after a lane move: each lane fetches the byte that holds its source lane, and masks out the other bits. */
static inline void wide_add(WideRow *wide, Row row, const LaneControls *controls, size_t lane_move) {
    const Bytes *bytes = (const Bytes *)controls->sources[lane_move].byte;
    const Bytes *bits = (const Bytes *)controls->sources[lane_move].bit;
#pragma GCC unroll 8
    for (int part = 0; part < VECTORS_OF_128_BYTES; part++)
        wide->parts[part] |= bytes_look_up(row, bytes[part]) & bits[part];
}

static void shift_into(Row *restrict into, const Row *restrict from, int rows, const RowPlan *plan,
                       const LaneControls *controls) {
    for (int step = shift_plain_rows(into, from, rows, plan); step < rows; step++) {
        WideRow wide = {0};
        wide_add(&wide, from[plan->steps[step].source], controls, plan->steps[step].lane_move);
        into[plan->steps[step].target] |= bytes_to_bits(wide.parts);
    }
}

/* Takes `band` rows at a time through all edges, so that they stay in registers and are packed only once. `rows` and
 * `band` are constants, so the loops over them are unrolled. */
__attribute__((always_inline)) static inline unsigned grow_rows(const BfsState *bfs, size_t shape, int rows, int band) {
    ShapeNode node = bfs->graph.nodes[shape];
    const Edge *edges = bfs->graph.edges + node.first_edge;
    Row arrived[FEW_ROWS] = {0};
    for (int index = 0; index < node.plain_edges; index++) {
        const Row *from = bfs->seen + (size_t)edges[index].neighbour * rows;
#pragma GCC unroll 6
        for (int row = 0; row < rows; row++)
            arrived[row] |= from[row];
    }
#pragma GCC unroll 6
    for (int first = 0; first < rows; first += band) {
        WideRow wide[MAX_BAND] = {0};
        for (int index = node.plain_edges; index < node.edges; index++) {
            const Row *from = bfs->seen + (size_t)edges[index].neighbour * rows;
            const RowOrigin *origins = bfs->origins[edges[index].shift] + first;
#pragma GCC unroll 3
            for (int row = 0; row < band; row++)
                wide_add(&wide[row], from[origins[row].row], &bfs->controls, origins[row].lane_move);
        }
#pragma GCC unroll 3
        for (int row = 0; row < band; row++)
            arrived[first + row] |= bytes_to_bits(wide[row].parts);
    }
    return add_new_rows(arrived, bfs->seen + shape * rows, bfs->bits ? bfs->bits + shape * rows : NULL, rows);
}

static unsigned grow_few_rows(const BfsState *bfs, size_t shape) {
    return bfs->rows == 1 ? grow_rows(bfs, shape, 1, 1) : grow_rows(bfs, shape, FEW_ROWS, MAX_BAND);
}

const BuilderKernel builder_kernel_vector = {
    .prepare = prepare, .shift_into = shift_into, .add_new = add_new_rows, .grow_few_rows = grow_few_rows};
