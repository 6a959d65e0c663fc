/* The functions of platform/vector.h for x86-64. Only that header includes this one. */
#include <immintrin.h>

enum { VECTOR_REGISTERS = 16 };

struct PairSums {
    Ints lanes;
};

static inline Shorts shorts_widen(const int8_t *numbers) {
    return (Shorts)_mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)numbers));
}

static inline Ints ints_widen(const int16_t *numbers) {
    return (Ints)_mm256_cvtepi16_epi32(_mm_loadu_si128((const __m128i *)numbers));
}

static inline Shorts shorts_clip(Shorts numbers, int16_t most) {
    return (Shorts)_mm256_min_epi16(_mm256_max_epi16((__m256i)numbers, _mm256_setzero_si256()),
                                    _mm256_set1_epi16(most));
}

static inline Ints ints_clip(Ints numbers, int32_t most) {
    return (Ints)_mm256_min_epi32(_mm256_max_epi32((__m256i)numbers, _mm256_setzero_si256()), _mm256_set1_epi32(most));
}

static inline void pair_sums_add(PairSums *sums, Shorts one, Shorts other) {
    sums->lanes += (Ints)_mm256_madd_epi16((__m256i)one, (__m256i)other);
}

static inline Ints pair_sums_finish(const PairSums *sums) {
    return sums->lanes;
}

static inline int32_t ints_total(Ints numbers) {
    __m128i sum =
        _mm_add_epi32(_mm256_castsi256_si128((__m256i)numbers), _mm256_extracti128_si256((__m256i)numbers, 1));
    sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
    return _mm_cvtsi128_si32(sum) + _mm_extract_epi32(sum, 1);
}

static inline Bytes bytes_look_up(Bits128 table, Bytes indices) {
    return (Bytes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)table), (__m256i)indices);
}

static inline uint64_t zero_bytes(Bytes bytes) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)(bytes == 0));
}

static inline Bits128 bytes_to_bits(const Bytes *vectors) {
    return ~(Bits128){zero_bytes(vectors[0]) | zero_bytes(vectors[1]) << 32,
                      zero_bytes(vectors[2]) | zero_bytes(vectors[3]) << 32};
}
