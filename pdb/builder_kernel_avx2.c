#include <immintrin.h>

#include "pdb/builder_kernel.h"

static void prepare(LaneControls *controls) {
    for (int move = 0; move < LANE_MOVES; move++) {
        for (int lane = 0; lane < LANES; lane++) {
            int target = order_lane_moves[move][lane];
            controls->sources[move].byte[target] = lane / 8;
            controls->sources[move].bit[target] = 1 << lane % 8;
        }
    }
}

/* For 32 lanes at once: fetch the byte that each comes from, test its bit, and pack the answers into bits again. */
static inline uint64_t gather_lanes(__m256i row, const uint8_t *bytes, const uint8_t *bits) {
    __m256i bit = _mm256_load_si256((const __m256i *)bits);
    __m256i fetched = _mm256_shuffle_epi8(row, _mm256_load_si256((const __m256i *)bytes));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_and_si256(fetched, bit), bit));
}

static void shift_into(Row *restrict into, const Row *restrict from, int rows, const RowPlan *plan,
                       const LaneControls *controls) {
    for (int step = shift_plain_rows(into, from, rows, plan); step < rows; step++) {
        __m256i row = _mm256_broadcastsi128_si256((__m128i)from[plan->steps[step].source]);
        const uint8_t *bytes = controls->sources[plan->steps[step].lane_move].byte;
        const uint8_t *bits = controls->sources[plan->steps[step].lane_move].bit;
        into[plan->steps[step].target] |=
            (Row){gather_lanes(row, bytes, bits) | gather_lanes(row, bytes + 32, bits + 32) << 32,
                  gather_lanes(row, bytes + 64, bits + 64) | gather_lanes(row, bytes + 96, bits + 96) << 32};
    }
}

const BuilderKernel builder_kernel_avx2 = {prepare, shift_into, settle_rows};
