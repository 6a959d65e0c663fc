/* SplitMix64 (Steele, Lea and Flood 2014). The caller owns the state, so a seed replays a run on every machine. */
#ifndef PLATFORM_RANDOM_H
#define PLATFORM_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* A bijection that spreads every input bit over the output; it also serves to hash a packed position. */
static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

static inline uint64_t random_next(Random *random) {
    return random_mix(random->state += 0x9e3779b97f4a7c15);
}

/* Uniform in [0, count): draws that would favour the low remainders are thrown away. */
static inline uint64_t random_below(Random *random, uint64_t count) {
    uint64_t draw;
    do {
        draw = random_next(random);
    } while (draw < -count % count);
    return draw % count;
}

#endif
