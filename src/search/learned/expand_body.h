/* The body of an Expander. Each kernel includes it, and defines the two functions that are declared below. */
#ifndef SEARCH_LEARNED_EXPAND_BODY_H
#define SEARCH_LEARNED_EXPAND_BODY_H

#include "src/search/learned/expand.h"

/* What turns an accumulator without the blank into a child's. */
typedef struct {
    const int8_t *added, *removed, *blank;
    const int16_t *direct;
} ViewChange;

enum {
    PRODUCT_SHIFT = 2 * UNIT_BITS - PRODUCT_BITS,
    HIDDEN_SHIFT = PRODUCT_BITS + WEIGHT_BITS - HIDDEN_BITS,
    DIRECT_SHIFT = PRODUCT_BITS - HIDDEN_BITS,
    OUTPUT_SHIFT = HIDDEN_BITS + OUTPUT_BITS - SCORE_BITS,
    MAX_HIDDEN = INT16_MAX / 2, /* No trained unit comes near this, which keeps the sums from overflowing. */
};

static const int8_t no_row[UNITS];

static inline void replace_row(int16_t *restrict accumulator, const int8_t *added, const int8_t *removed);

/* The network's output for a child, with SCORE_BITS after the point. */
static inline int network_output(const GuideWeights *weights, const int16_t *accumulators, const ViewChange *views);

static inline const int8_t *row_of(const Guide *guide, int view, int tile, int place) {
    return guide->rows[row_number(&guide->row_index, view, tile, place)];
}

static inline void move_cursor(const Guide *guide, Cursor *cursor, const uint8_t *tiles) {
    PlaceSet differences = features_differences(&cursor->features, tiles);
    for (int place; (place = place_set_take(&differences)) != NO_PLACE;) {
        int tile = tiles[place], old_tile = cursor->features.tiles[place];
        replace_row(cursor->accumulators[0], row_of(guide, 0, tile, place), row_of(guide, 0, old_tile, place));
        replace_row(cursor->accumulators[1], row_of(guide, 1, tile, place), row_of(guide, 1, old_tile, place));
        features_put(&cursor->features, place, tile);
    }
}

/* The change of the linear weights apart from the windows', which add_windows reads once they are in the cache. */
static inline int linear_change(const Guide *guide, const Features *features, int from, int to, FeatureChange *change) {
    const GuideWeights *weights = &guide->weights;
    features_change(features, from, to, change);
#pragma GCC unroll 10
    for (int index = 0; index < CHANGED_WINDOWS; index++)
        __builtin_prefetch(&guide->windows[change->after[index]]);
    int tile = features->tiles[from];
    return weights->placed[tile][to] - weights->placed[tile][from] + weights->placed[BLANK_TILE][from] -
           weights->placed[BLANK_TILE][to] + weights->conflict * change->conflicts;
}

static inline void add_windows(const Guide *guide, const FeatureChange *change, GuidedNode *child) {
    int sum = 0;
#pragma GCC unroll 10
    for (int index = 0; index < CHANGED_WINDOWS; index++)
        sum += guide->windows[change->after[index]] - guide->windows[change->before[index]];
    child->linear += sum;
    child->score = child->hash ? child->score + sum : GOAL_SCORE;
}

static inline ViewChange view_change(const Guide *guide, int view, int tile, int from, int to) {
    return (ViewChange){.added = row_of(guide, view, tile, to),
                        .removed = row_of(guide, view, tile, from),
                        .blank = row_of(guide, view, BLANK_TILE, from),
                        .direct = guide->weights.direct[view ? guide->geometry.mirror[from] : from]};
}

/* The cursor is at the node. Returns the number of children. */
static inline int expand_node(const Level *level, const Cursor *cursor, int index, GuidedNode *children,
                              FeatureChange *changes) {
    const Guide *guide = level->guide;
    const Features *features = &cursor->features;
    GuidedNode node = level->nodes[index];
    int blank = node.blank;
    _Alignas(64) int16_t without_blank[VIEWS * UNITS];
    memcpy(without_blank, cursor->accumulators, sizeof without_blank);
    replace_row(without_blank, no_row, row_of(guide, 0, BLANK_TILE, blank));
    replace_row(without_blank + UNITS, no_row, row_of(guide, 1, BLANK_TILE, blank));
    unsigned moves = features->shape->moves[blank] & ~((unsigned)!level->is_root << move_opposite(node.move));
    int count = 0;
    for (; moves; moves &= moves - 1, count++) {
        Move move = __builtin_ctz(moves);
        int from = features->shape->neighbour[blank][move], tile = features->tiles[from];
        int linear = node.linear + linear_change(guide, features, from, blank, &changes[count]);
        linear += move != node.move && !level->is_root ? level->turn_cost : 0;
        ViewChange views[VIEWS] = {view_change(guide, 0, tile, from, blank), view_change(guide, 1, tile, from, blank)};
        int score = linear + network_output(&guide->weights, without_blank, views);
        children[count] = (GuidedNode){.hash = node.hash + hash_change(tile, from, blank),
                                       .parent = index,
                                       .move = move,
                                       .blank = from,
                                       .score = score,
                                       .linear = linear};
    }
    return count;
}

static inline void build_tiles(const Level *level, const Shape *shape, int index) {
    const GuidedNode *node = &level->nodes[index];
    size_t bytes = 8 * (size_t)shape->words;
    uint8_t *tiles = memcpy(level->tiles + index * bytes, level->parent_tiles + node->parent * bytes, bytes);
    if (!level->is_root) {
        tiles[shape->neighbour[node->blank][move_opposite(node->move)]] = tiles[node->blank];
        tiles[node->blank] = BLANK_TILE;
    }
}

/* The tiles are built in a loop of their own, since a word that is read just after one of its bytes was written stalls
 * the processor. */
static inline int expand_nodes(const Level *level, Cursor *cursor, int first, int end, GuidedNode *children) {
    const Shape *shape = cursor->features.shape;
    for (int index = first; index < end; index++)
        build_tiles(level, shape, index);
    enum { BATCH = 16 };
    FeatureChange changes[BATCH * MOVE_COUNT];
    int total = 0;
    for (int batch = first; batch < end; batch += BATCH) {
        int count = 0;
        for (int index = batch; index < batch + BATCH && index < end; index++) {
            move_cursor(level->guide, cursor, level->tiles + (size_t)index * 8 * shape->words);
            count += expand_node(level, cursor, index, children + total + count, changes + count);
        }
        for (int index = 0; index < count; index++)
            add_windows(level->guide, &changes[index], &children[total++]);
    }
    return total;
}

#endif
