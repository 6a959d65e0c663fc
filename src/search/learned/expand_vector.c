/* The kernel in vectors. The steps of the network are those of guide.h. */
#include "platform/vector.h"
#include "src/search/learned/expand_body.h"

enum { HIDDEN_VECTORS = HIDDEN / INT_LANES };

static inline void replace_row(int16_t *restrict accumulator, const int8_t *added, const int8_t *removed) {
#pragma GCC unroll 8
    for (int unit = 0; unit < UNITS; unit += SHORT_LANES) {
        Shorts change = shorts_widen(added + unit) - shorts_widen(removed + unit);
        shorts_store(accumulator + unit, shorts_load(accumulator + unit) + change);
    }
}

static inline Shorts clipped_units(const int16_t *accumulator, const ViewChange *view, int unit) {
    Shorts change = shorts_widen(view->added + unit) - shorts_widen(view->removed + unit);
    return shorts_clip(shorts_load(accumulator + unit) + shorts_widen(view->blank + unit) + change, 1 << UNIT_BITS);
}

static inline Shorts products_of(const int16_t *accumulator, const ViewChange *view, int index) {
    Shorts products = clipped_units(accumulator, view, index) * clipped_units(accumulator, view, PRODUCTS + index);
    return products >> PRODUCT_SHIFT;
}

/* The terms of the output for one vector of hidden units. */
static inline Ints weigh_hidden(const GuideWeights *weights, int unit, Ints of_sums, Ints of_differences) {
    Ints bias = ints_widen(weights->hidden_bias + unit);
    Ints both = ints_clip(((of_sums + of_differences) >> HIDDEN_SHIFT) + bias, MAX_HIDDEN) +
                ints_clip(((of_sums - of_differences) >> HIDDEN_SHIFT) + bias, MAX_HIDDEN);
    return both * ints_widen(weights->output + unit);
}

static inline int network_output(const GuideWeights *weights, const int16_t *accumulators, const ViewChange *views) {
    _Alignas(VECTOR_BYTES) int32_t pairs[2][PRODUCTS / 2]; /* the sums and the differences, two to a word */
    PairSums direct = {0};
#pragma GCC unroll 4
    for (int index = 0; index < PRODUCTS; index += SHORT_LANES) {
        Shorts first = products_of(accumulators, &views[0], index);
        Shorts second = products_of(accumulators + UNITS, &views[1], index);
        pair_sums_add(&direct, first, shorts_load(views[0].direct + index));
        pair_sums_add(&direct, second, shorts_load(views[1].direct + index));
        shorts_store(&pairs[0][index / 2], first + second);
        shorts_store(&pairs[1][index / 2], first - second);
    }
    PairSums layers[2][HIDDEN_VECTORS] = {0};
#pragma GCC unroll 4
    for (int pair = 0; pair < PRODUCTS / 2; pair++) {
#pragma GCC unroll 8
        for (int index = 0; index < 2 * HIDDEN_VECTORS; index++) {
            int layer = index / HIDDEN_VECTORS, part = index % HIDDEN_VECTORS;
            Ints in_every_lane = (Ints){0} + pairs[layer][pair];
            pair_sums_add(&layers[layer][part], (Shorts)in_every_lane,
                          shorts_load(weights->hidden[layer][pair][part * INT_LANES]));
        }
    }
    Ints output = {0};
#pragma GCC unroll 4
    for (int part = 0; part < HIDDEN_VECTORS; part++)
        output += weigh_hidden(weights, part * INT_LANES, pair_sums_finish(&layers[0][part]),
                               pair_sums_finish(&layers[1][part]));
    return ints_total(output * (1 << DIRECT_SHIFT) + pair_sums_finish(&direct)) >> (OUTPUT_SHIFT + DIRECT_SHIFT);
}

int expand_vector(const Level *level, Cursor *cursor, int first, int end, GuidedNode *children) {
    return expand_nodes(level, cursor, first, end, children);
}
