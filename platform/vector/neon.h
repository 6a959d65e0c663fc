/* The functions of platform/vector.h for AArch64. Only that header includes this one. */
#include <arm_neon.h>

enum { VECTOR_REGISTERS = 32 };

/* No instruction multiplies and adds in pairs, so each lane has a sum of its own until the end. */
struct PairSums {
    int32x4_t low, high;
};

static inline Shorts shorts_widen(const int8_t *numbers) {
    return (Shorts)vmovl_s8(vld1_s8(numbers));
}

static inline Ints ints_widen(const int16_t *numbers) {
    return (Ints)vmovl_s16(vld1_s16(numbers));
}

static inline Shorts shorts_clip(Shorts numbers, int16_t most) {
    return (Shorts)vminq_s16(vmaxq_s16((int16x8_t)numbers, vdupq_n_s16(0)), vdupq_n_s16(most));
}

static inline Ints ints_clip(Ints numbers, int32_t most) {
    return (Ints)vminq_s32(vmaxq_s32((int32x4_t)numbers, vdupq_n_s32(0)), vdupq_n_s32(most));
}

static inline void pair_sums_add(PairSums *sums, Shorts one, Shorts other) {
    sums->low = vmlal_s16(sums->low, vget_low_s16((int16x8_t)one), vget_low_s16((int16x8_t)other));
    sums->high = vmlal_high_s16(sums->high, (int16x8_t)one, (int16x8_t)other);
}

static inline Ints pair_sums_finish(const PairSums *sums) {
    return (Ints)vpaddq_s32(sums->low, sums->high);
}

static inline int32_t ints_total(Ints numbers) {
    return vaddvq_s32((int32x4_t)numbers);
}

static inline Bytes bytes_look_up(Bits128 table, Bytes indices) {
    return (Bytes)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
}

/* Gives each byte that is not 0 the value of its bit, and adds neighbours. */
static inline uint8x16_t bits_in_pairs(const Bytes *vectors) {
    const Bytes bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return vpaddq_u8((uint8x16_t)((Bytes)(vectors[0] != 0) & bits), (uint8x16_t)((Bytes)(vectors[1] != 0) & bits));
}

static inline Bits128 bytes_to_bits(const Bytes *vectors) {
    return (Bits128)vpaddq_u8(vpaddq_u8(bits_in_pairs(vectors), bits_in_pairs(vectors + 2)),
                              vpaddq_u8(bits_in_pairs(vectors + 4), bits_in_pairs(vectors + 6)));
}
