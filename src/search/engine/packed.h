/* The *packed* layout of a node, for a wide board whose patterns have up to six tiles and cover it in up to four parts.
 *
 * A term's state is then one word, which a move changes by adding a constant:
 *
 *     bits 0-29   the cell of each of the pattern's tiles, five bits apiece; NO_TILE beyond its last tile
 *     30-31       the distance, modulo 4, which follows the table as that of a PatternState does
 *
 * A node has a vector of states for each part, with a word for each view. A view's parts are its terms, in the order
 * of the tree. */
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

/* This is space_place for eight states at once. A tile's digit in the rank of an order is the number of later tiles
 * that come before it, and the row is the number of tiles that come before the sixth. */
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
