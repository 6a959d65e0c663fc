/* The portable kernel, and the choice between kernels. */
#include "pdb/single/builder_kernel.h"

#include <string.h>

void row_plan_make(RowPlan *plan, int tiles, int shift) {
    int plain = 0, permuted = order_rows(tiles);
    for (int row = 0; row < order_rows(tiles); row++) {
        unsigned move = order_row_moves[tiles][row][shift];
        int step = move % LANES ? --permuted : plain++;
        plan->steps[step].source = row;
        plan->steps[step].target = move / LANES;
        plan->steps[step].lane_move = move % LANES;
    }
    plan->plain_steps = plain;
    plan->is_identity = shift == shift_reversed(shift);
}

static void prepare(LaneControls *controls) {
    memset(controls, 0, sizeof *controls);
    for (int move = 0; move < LANE_MOVES; move++) {
        for (int lane = 0; lane < LANES_USED; lane++) {
            int target = order_lane_moves[move][lane];
            for (int nibble = 0; nibble < 16; nibble++) {
                uint8_t *bytes = (uint8_t *)&controls->by_nibble[move][lane / 4][nibble];
                bytes[target / 8] |= (nibble >> lane % 4 & 1) << target % 8;
            }
        }
    }
}

static void shift_into(Row *restrict into, const Row *restrict from, int rows, const RowPlan *plan,
                       const LaneControls *controls) {
    for (int step = shift_plain_rows(into, from, rows, plan); step < rows; step++) {
        const uint8_t *bytes = (const uint8_t *)&from[plan->steps[step].source];
        const Row(*images)[16] = controls->by_nibble[plan->steps[step].lane_move];
        Row moved = {0};
        for (int byte = 0; byte < LANES_USED / 8; byte++, images += 2)
            moved |= images[0][bytes[byte] % 16] | images[1][bytes[byte] / 16];
        into[plan->steps[step].target] |= moved;
    }
}

const BuilderKernel *builder_kernel(Kernel kernel) {
    static const BuilderKernel portable = {.prepare = prepare, .shift_into = shift_into, .add_new = add_new_rows};
#ifdef VECTOR_KERNEL_NAME
    if (kernel >= KERNEL_VECTOR)
        return &builder_kernel_vector;
#endif
    (void)kernel;
    return &portable;
}
