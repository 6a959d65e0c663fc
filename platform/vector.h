/* The processor's vectors, for the files among vector_sources in Makefile.am. C's operators work on them lane by lane.
 * Each instruction set has a file in vector/, which defines the functions that are only declared here, the structure
 * PairSums, and the number of VECTOR_REGISTERS. */
#ifndef PLATFORM_VECTOR_H
#define PLATFORM_VECTOR_H

#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif
enum { SHORT_LANES = VECTOR_BYTES / 2, INT_LANES = VECTOR_BYTES / 4, VECTORS_OF_128_BYTES = 128 / VECTOR_BYTES };

typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t Ints __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t Bits128 __attribute__((vector_size(16)));

/* Running sums of products, with one sum for each pair of neighbouring lanes of a Shorts. */
typedef struct PairSums PairSums;

/* These load narrower numbers, one for each lane. */
static inline Shorts shorts_widen(const int8_t *numbers);
static inline Ints ints_widen(const int16_t *numbers);

/* These clip each lane to the range from 0 to `most`. */
static inline Shorts shorts_clip(Shorts numbers, int16_t most);
static inline Ints ints_clip(Ints numbers, int32_t most);

static inline void pair_sums_add(PairSums *sums, Shorts one, Shorts other);
static inline Ints pair_sums_finish(const PairSums *sums);

/* The sum of all lanes. */
static inline int32_t ints_total(Ints numbers);

/* For each index, which is below 16, that byte of the table. */
static inline Bytes bytes_look_up(Bits128 table, Bytes indices);

/* Bit i tells whether byte i of the VECTORS_OF_128_BYTES vectors is other than 0. */
static inline Bits128 bytes_to_bits(const Bytes *vectors);

static inline Shorts shorts_load(const int16_t *numbers) {
    Shorts loaded;
    memcpy(&loaded, numbers, sizeof loaded);
    return loaded;
}

static inline void shorts_store(void *to, Shorts numbers) {
    memcpy(to, &numbers, sizeof numbers);
}

#if defined(__AVX2__)
#include "platform/vector/avx2.h"
#elif defined(__aarch64__)
#include "platform/vector/neon.h"
#else
#include "platform/vector/simd128.h"
#endif

#endif
