/* A direct-mapped cache of look-ups, one for each worker. Neighbouring nodes have most of their placements in common,
 * so it answers most look-ups from the processor's near caches, and without the arithmetic of an index. The idea is
 * from mspiegel/A087725.
 *
 * A key is a packed state and a *label*, which names the term and the blank's cell. A word of the cache holds a tag
 * and, in its lowest bit, whether the move raised the distance. No answer can be for another key: the hash is a
 * bijection of the state, the tag has the label and the hash's low bits, and the slot and the label together give its
 * high bits. */
#ifndef SEARCH_ENGINE_LOOKUP_CACHE_H
#define SEARCH_ENGINE_LOOKUP_CACHE_H

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "src/search/engine/node.h"

/* No label is 0, so a zeroed cache is empty. */
enum { LABEL_BITS = 12, MIN_CACHE_BITS = LABEL_BITS + 1, MAX_CACHE_BITS = 20 };

typedef struct {
    uint32_t *words;
    int bits; /* of a slot's index; at least MIN_CACHE_BITS */
} LookupCache;

static inline size_t lookup_cache_bytes(LookupCache cache) {
    return sizeof *cache.words << cache.bits;
}

static inline void lookup_cache_locate(LookupCache cache, const ViewWords *states, const ViewWords *labels,
                                       ViewWords *slots, ViewWords *tags) {
    ViewWords hashes = *states * 0x9e3779b1;
    *slots = hashes >> (32 - cache.bits) ^ *labels;
    *tags = hashes << MIN_CACHE_BITS | *labels << 1;
}

static inline unsigned lookup_cache_label(uint32_t tag) {
    return tag % (1 << MIN_CACHE_BITS) / 2;
}

/* Unless it is inlined first, GCC drops a call of a function that only prefetches. */
static inline __attribute__((always_inline)) void lookup_cache_prefetch(LookupCache cache, size_t count,
                                                                        const ViewWords *slots) {
    for (const uint32_t *slot = (const uint32_t *)slots; count--; slot += TREE_MAX_VIEWS) {
#pragma GCC unroll 8
        for (int view = 0; view < TREE_MAX_VIEWS; view++)
            __builtin_prefetch(cache.words + slot[view]);
    }
}

/* Gives each look-up a byte: 0 if the move lowers the distance, 1 if it raises it, and 2 if the cache does not know.
 * The arrays must have room for the next multiple of four. */
static inline void lookup_cache_read(LookupCache cache, size_t count, const ViewWords *slots, const ViewWords *tags,
                                     uint64_t *restrict answers) {
#ifdef __AVX2__
    for (size_t first = 0; first < count; first += 4) {
        __m256i found[4];
#pragma GCC unroll 4
        for (size_t index = 0; index < 4; index++) {
            size_t child = first + index < count ? first + index : first;
            __m256i words =
                _mm256_i32gather_epi32((const int *)cache.words, (__m256i)slots[child], sizeof *cache.words);
            found[index] = _mm256_min_epu32(words ^ (__m256i)tags[child], _mm256_set1_epi32(2));
        }
        __m256i bytes =
            _mm256_packus_epi16(_mm256_packus_epi32(found[0], found[1]), _mm256_packus_epi32(found[2], found[3]));
        _mm256_storeu_si256((__m256i *)&answers[first],
                            _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
    }
#else
    for (size_t index = 0; index < count; index++) {
        uint64_t bytes = 0;
#pragma GCC unroll 8
        for (int view = 0; view < TREE_MAX_VIEWS; view++) {
            uint32_t difference = cache.words[slots[index][view]] ^ tags[index][view];
            bytes |= (uint64_t)(difference < 2 ? difference : 2) << 8 * view;
        }
        answers[index] = bytes;
    }
#endif
}

#endif
