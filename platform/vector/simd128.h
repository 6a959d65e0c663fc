/* The functions of platform/vector.h for WebAssembly. Only that header includes this one. */
#include <wasm_simd128.h>

enum { VECTOR_REGISTERS = 16 }; /* The host may be an x86. */

struct PairSums {
    Ints lanes;
};

static inline Shorts shorts_widen(const int8_t *numbers) {
    return (Shorts)wasm_i16x8_load8x8(numbers);
}

static inline Ints ints_widen(const int16_t *numbers) {
    return (Ints)wasm_i32x4_load16x4(numbers);
}

static inline Shorts shorts_clip(Shorts numbers, int16_t most) {
    return (Shorts)wasm_i16x8_min(wasm_i16x8_max((v128_t)numbers, wasm_i16x8_splat(0)), wasm_i16x8_splat(most));
}

static inline Ints ints_clip(Ints numbers, int32_t most) {
    return wasm_i32x4_min(wasm_i32x4_max(numbers, wasm_i32x4_splat(0)), wasm_i32x4_splat(most));
}

static inline void pair_sums_add(PairSums *sums, Shorts one, Shorts other) {
    sums->lanes += wasm_i32x4_dot_i16x8((v128_t)one, (v128_t)other);
}

static inline Ints pair_sums_finish(const PairSums *sums) {
    return sums->lanes;
}

static inline int32_t ints_total(Ints numbers) {
    return numbers[0] + numbers[1] + numbers[2] + numbers[3];
}

static inline Bytes bytes_look_up(Bits128 table, Bytes indices) {
    return (Bytes)wasm_i8x16_swizzle((v128_t)table, (v128_t)indices);
}

static inline uint64_t zero_bytes(Bytes bytes) {
    return wasm_i8x16_bitmask((v128_t)(bytes == 0));
}

static inline uint64_t zero_bytes_of_four(const Bytes *vectors) {
    return zero_bytes(vectors[0]) | zero_bytes(vectors[1]) << 16 | zero_bytes(vectors[2]) << 32 |
           zero_bytes(vectors[3]) << 48;
}

static inline Bits128 bytes_to_bits(const Bytes *vectors) {
    return ~(Bits128){zero_bytes_of_four(vectors), zero_bytes_of_four(vectors + 4)};
}
