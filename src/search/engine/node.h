/* A node of the tuned engine.
 *
 * Each view (src/search/catalogue.h) gives an h of its own. A
 * node's *slack* in a view is (threshold - g - h) / 2: how many more moves may raise that h. A move that would make a
 * slack negative is cut off, so a node whose g equals the threshold is the goal. */
#ifndef SEARCH_ENGINE_NODE_H
#define SEARCH_ENGINE_NODE_H

#include <stddef.h>
#include <string.h>

#include "pdb/index/space.h"
#include "src/search/engine/automaton.h"

enum { TREE_MAX_VIEWS = 8, PATH_BYTES = 53, MAX_DEPTH = 4 * PATH_BYTES, NODE_ALIGNMENT = 32 };

/* Where the tiles of one term are, packed so that a slide is one addition:
 *
 *     bits 0-15   the order, lowest so that a state can serve as the count of a shift
 *     16-47       the occupied cells
 *     62-63       the distance, modulo 4
 *
 * A slide takes 1 from the distance. If the table's bit then differs from the top bit, it was a step up instead, and
 * flipping the top bit puts that right.
 */
typedef uint64_t PatternState;
enum { STATE_OCCUPIED = 16, STATE_DISTANCE = 62 };

static inline PatternState state_of_cells(Cells cells) {
    return (PatternState)cells << STATE_OCCUPIED;
}

static inline PatternState state_make(Placement placement, int distance) {
    return placement.order | state_of_cells(placement.occupied) | (PatternState)distance << STATE_DISTANCE;
}

static inline PatternState state_slide(int from, int to) {
    return state_of_cells(cell_bit(to)) - state_of_cells(cell_bit(from)) - ((PatternState)1 << STATE_DISTANCE);
}

/* A byte for each view. No slack reaches 128, so one that has gone negative shows in its top bit. */
typedef uint64_t Slacks;
#define SLACKS_ONES UINT64_C(0x0101010101010101)
#define SLACKS_SIGNS (SLACKS_ONES << 7)

/* The first view that has no slack, or else the first view. `ones` has a 1 for each view. */
static inline size_t slacks_tightest(Slacks slacks, Slacks ones) {
    Slacks tight = (slacks - ones) & SLACKS_SIGNS;
    return tight ? (size_t)__builtin_ctzll(tight) / 8 : 0;
}

/* Among nodes of one depth, a larger sum of slacks means a lower sum of the views' h. */
enum { SLACK_SUMS = TREE_MAX_VIEWS * MAX_DEPTH / 2 + 1 };
static inline int slacks_sum(Slacks slacks) {
    const uint64_t low_bytes = UINT64_C(0x00ff00ff00ff00ff);
    return (int)(((slacks & low_bytes) + (slacks >> 8 & low_bytes)) * UINT64_C(0x0001000100010001) >> 48);
}

/* A word for each view. Functions take it by pointer, because it is passed differently with and without AVX. */
typedef uint32_t ViewWords
    __attribute__((vector_size(sizeof(uint32_t) * TREE_MAX_VIEWS), aligned(NODE_ALIGNMENT), may_alias));

typedef struct {
    Slacks slacks;
    AutomatonState automaton; /* less the moves that leave the board */
    uint16_t blank, depth;
    uint8_t tiles[GRID_MAX_CELLS + 2]; /* the blank's cell is not cleared */
    uint8_t path[PATH_BYTES];          /* two bits a move, the first lowest */
    PatternState states[];             /* by term, unless the tree is packed (packed.h) */
} Node;
_Static_assert(sizeof(Node) % NODE_ALIGNMENT == 0, "nodes are copied in whole vectors");

static inline size_t node_size(int states) {
    return (sizeof(Node) + sizeof(PatternState) * states + NODE_ALIGNMENT - 1) / NODE_ALIGNMENT * NODE_ALIGNMENT;
}

/* The moves from the root to a node. */
typedef struct {
    uint8_t depth, path[PATH_BYTES];
} NodePath;

static inline NodePath node_path(const Node *node) {
    NodePath path = {.depth = node->depth};
    memcpy(path.path, node->path, PATH_BYTES);
    return path;
}

static inline Move path_move(const uint8_t *path, int index) {
    return path[index / 4] >> 2 * (index % 4) & 3;
}

#endif
