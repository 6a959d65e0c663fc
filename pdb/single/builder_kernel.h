/* The builder's inner loops, for each instruction set. They work on sets of orders (index/order.h), at a bit each. */
#ifndef PDB_SINGLE_BUILDER_KERNEL_H
#define PDB_SINGLE_BUILDER_KERNEL_H

#include "pdb/single/graph.h"
#include "platform/bytes.h"
#include "platform/cpu.h"

/* A set of the orders in one row. Lane l is bit l % 8 of byte l / 8, whatever the machine's byte order. */
typedef uint64_t Row __attribute__((vector_size(LANES / 8)));

/* What one shift does to every row. The plain steps keep their lanes, and come first for branch prediction. */
typedef struct {
    bool is_identity;
    int plain_steps;
    struct {
        uint16_t source, target, lane_move;
    } steps[MAX_ROWS];
} RowPlan;

/* The 25 lane moves, in the form that a kernel needs. */
typedef union {
    Row by_nibble[LANE_MOVES][LANES_USED / 4][16]; /* where the lanes of each half byte go */
    struct {
        _Alignas(32) uint8_t byte[LANES];
        uint8_t bit[LANES];
    } sources[LANE_MOVES]; /* where each lane comes from */
} LaneControls;

enum { FEW_ROWS = 6 };

typedef struct {
    uint16_t row, lane_move;
} RowOrigin;

/* What a level of the search works on. */
typedef struct {
    LaneControls controls;
    RowPlan plans[SHIFTS];               /* by an edge's shift: how to undo it */
    RowOrigin origins[SHIFTS][FEW_ROWS]; /* the same plans, by target row */
    ShapeGraph graph;
    size_t rows;
    Row *seen; /* the entries reached so far */
    Row *bits; /* the table's bits, or NULL in a level whose entries hold 0 */
} BfsState;

typedef struct {
    void (*prepare)(LaneControls *controls);

    /* Adds the orders of `from`, shifted, to `into`. */
    void (*shift_into)(Row *restrict into, const Row *restrict from, int rows, const RowPlan *plan,
                       const LaneControls *controls);

    /* Adds `arrived` to `seen`, and the orders that are new also to `bits` unless that is NULL. Returns how many are
     * new, and leaves `arrived` empty. */
    unsigned (*add_new)(Row *restrict arrived, Row *restrict seen, Row *restrict bits, int rows);

    /* Optional: shift_into for all edges of a shape and then add_new, for up to FEW_ROWS rows. With so few rows,
     * separate calls and mispredicted loops would cost more than the shifts themselves. */
    unsigned (*grow_few_rows)(const BfsState *bfs, size_t shape);
} BuilderKernel;

const BuilderKernel *builder_kernel(Kernel kernel);
extern const BuilderKernel builder_kernel_vector;

void row_plan_make(RowPlan *plan, int tiles, int shift);

/* Each kernel compiles these two for its own instruction set. The first returns how many steps it has done. */
static inline int shift_plain_rows(Row *restrict into, const Row *restrict from, int rows, const RowPlan *plan) {
    if (plan->is_identity) {
        for (int row = 0; row < rows; row++)
            into[row] |= from[row];
    } else {
        for (int step = 0; step < plan->plain_steps; step++)
            into[plan->steps[step].target] |= from[plan->steps[step].source];
    }
    return plan->plain_steps;
}

static inline unsigned add_new_rows(Row *restrict arrived, Row *restrict seen, Row *restrict bits, int rows) {
    unsigned count = 0;
    for (int row = 0; row < rows; row++) {
        Row fresh = arrived[row] & ~seen[row];
        arrived[row] = (Row){0};
        seen[row] |= fresh;
        if (bits)
            bits[row] |= fresh;
        count += popcount(fresh[0]) + popcount(fresh[1]);
    }
    return count;
}

#endif
