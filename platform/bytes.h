/* Operations on the bits and bytes of a word. */
#ifndef PLATFORM_BYTES_H
#define PLATFORM_BYTES_H

#include <stdint.h>

/* The number of bits that are set. Where the target has no instruction for this, GCC's builtin calls libgcc, and the
 * call costs an inner loop more than adding the bits in place does. */
static inline int popcount(uint64_t word) {
#if defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__)
    return __builtin_popcountll(word);
#else
    uint64_t pairs = word - (word >> 1 & 0x5555555555555555);
    uint64_t nibbles = (pairs & 0x3333333333333333) + (pairs >> 2 & 0x3333333333333333);
    uint64_t bytes = (nibbles + (nibbles >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return (int)(bytes * 0x0101010101010101 >> 56);
#endif
}

/* These convert between the machine's byte order and little-endian, in either direction. */
static inline uint32_t little_endian32(uint32_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap32(word) : word;
}

static inline uint64_t little_endian64(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

#endif
