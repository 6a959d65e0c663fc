/* The *packed* layout of a node. It serves a wide board if each view has at most four terms, which have at most six
 * tiles each and leave no tile out.
 *
 * A term's state is then one word, which a move changes by adding a constant:
 *
 *     bits 0-29   the cell of each of the pattern's tiles, five bits apiece; NO_TILE beyond its last tile
 *     30-31       the distance, modulo 4; node.h says how a look-up keeps it up to date
 *
 * A view's terms, in the order of the tree, are its *parts*. A node has a vector of states for each part, with a word
 * for each view. The words of unused views and parts stay 0. */
#ifndef SEARCH_ENGINE_PACKED_H
#define SEARCH_ENGINE_PACKED_H

#include "src/search/catalogue.h"
#include "src/search/engine/node.h"

enum { PACKED_PARTS = 4, PACKED_TILES = 6, PACKED_CELL_BITS = 5, NO_TILE = 31, PACKED_DISTANCE = 30 };
enum { PACKED_NODE_BYTES = sizeof(Node) + PACKED_PARTS * sizeof(ViewWords) };

/* All that moving one tile needs. */
typedef struct {
    ViewWords is_in_part[PACKED_PARTS]; /* all ones in the views that have the tile in this part */
    ViewWords changes[MOVE_COUNT];      /* to the state of the tile's term */
    ViewWords labels;                   /* for the cache of look-ups: the term's index plus 1, times TILES */
    ViewWords shifts;                   /* where that state has the tile's cell */
    Slacks first_views;                 /* a 1 for each view whose term for this tile is in no earlier view */
} PackedTile;

static inline const ViewWords *packed_parts(const Node *node) {
    return (const ViewWords *)node->states;
}

uint32_t packed_state(const Term *term, const FramePosition *position, int distance);

/* This is space_place for eight states at once. pdb/index/order.h numbers an order by two ranks, its `row` and its
 * `lane`. The lane has a digit for each of the first five tiles: how many of the later ones come before it on the
 * board. The row is the number of tiles that come before the sixth. */
static inline void packed_placements(const ViewWords *states, ViewWords *occupied, ViewWords *orders) {
    typedef int32_t Signed __attribute__((vector_size(sizeof(ViewWords))));
    Signed cells[PACKED_TILES], row = {0}, lane = {0};
    ViewWords mask = {0}, one = mask + 1;
#pragma GCC unroll 6
    for (int tile = 0; tile < PACKED_TILES; tile++) {
        cells[tile] = (Signed)(*states >> PACKED_CELL_BITS * tile & NO_TILE);
        mask |= one << (ViewWords)cells[tile];
    }
#pragma GCC unroll 5
    for (int tile = 0; tile < LANE_TILES; tile++) {
        lane *= LANE_TILES - tile;
#pragma GCC unroll 4
        for (int later = tile + 1; later < LANE_TILES; later++)
            lane -= cells[later] < cells[tile]; /* A comparison gives -1 for true. */
        row -= cells[tile] < cells[LANE_TILES];
    }
    *occupied = mask & ~cell_bit(NO_TILE);
    *orders = (ViewWords)((row & (cells[LANE_TILES] != NO_TILE)) * LANES + lane);
}

#endif
