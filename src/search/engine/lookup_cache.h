/* A direct-mapped cache of look-ups, one for each worker. Neighbouring nodes have most of their placements in common,
 * so it answers most look-ups from the processor's near caches, and without the arithmetic of an index. The idea is
 * from mspiegel/A087725.
 *
 * A key is a packed state and a *label*, which names the term and the blank's cell. The state's hash is a bijection. A
 * word of the cache holds:
 *
 *     bit 0   whether the move raised the distance
 *     1-12    the label
 *     13-31   the low 19 bits of the hash
 *
 * The word's slot is the top 13 or more bits of the hash, XOR the label. So the slot and the word together determine
 * the key, and no answer can be for another key. */
#ifndef SEARCH_ENGINE_LOOKUP_CACHE_H
#define SEARCH_ENGINE_LOOKUP_CACHE_H

#include "src/search/engine/node.h"

/* No term has the label 0. So a zeroed cache is empty, and a view that is not in use is never told that a move rises.
 */
enum { LABEL_BITS = 12, HASH_SHIFT = LABEL_BITS + 1, MIN_CACHE_BITS = HASH_SHIFT, MAX_CACHE_BITS = 20 };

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
    *tags = hashes << HASH_SHIFT | *labels << 1;
}

static inline unsigned lookup_cache_label(uint32_t tag) {
    return tag % (1 << HASH_SHIFT) / 2;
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

#endif
