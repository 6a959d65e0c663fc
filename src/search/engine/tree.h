/* What is constant in the tree below one position: its root, and all that making a child needs, ready to be looked up.
 */
#ifndef SEARCH_ENGINE_TREE_H
#define SEARCH_ENGINE_TREE_H

#include "src/search/engine/node.h"
#include "src/search/patterns.h"

/* An *edge* is a move of the blank from one cell: the cell times 4, plus the move. */
enum { EDGES = 128, TILES = 32, MOST_PARTS = MOST_VIEWS * (GRID_MOST_CELLS - 1) };

typedef struct {
    uint32_t rising;    /* the tiles that it would take away from their homes, if any tile is in no table */
    uint16_t cell;      /* where the blank lands */
    uint16_t off_board; /* the moves that are illegal from there */
} Step;

/* An edge as one view sees it: a tile slides between two cells of the tables' frame. */
typedef struct {
    Part both, before_from, before_to; /* the two cells, and those that precede each in reading order */
    size_t from;
} ViewStep;

/* What a look-up needs of the table that holds a tile. */
typedef struct {
    const uint64_t *bits; /* NULL if the tile is in no table */
    const RowMoves *row_moves;
    const uint64_t *records;
    const MaskRanks *ranks;
    size_t shape_words, part;
    size_t padding[2]; /* to 64 bytes, which a shift can index */
} Lookup;

typedef struct {
    const TableSet *set; /* disjoint tables; none for Manhattan distance */
    int side;            /* one of the frame's views */
} View;

/* A way to search a position: from which end, and by which views. It is all that a tree depends on. */
typedef struct {
    const Puzzle *puzzle;
    const Tile *tiles;
    int view_count;
    View views[TREE_MOST_VIEWS];
} Approach;

typedef struct {
    _Alignas(NODE_ALIGNMENT) uint8_t root[sizeof(Node) + sizeof(Part) * MOST_PARTS];
    Lookup lookups[TREE_MOST_VIEWS * TILES];
    ViewStep view_steps[TREE_MOST_VIEWS * EDGES];
    Step steps[EDGES];
    uint32_t turns[1 << TREE_MOST_VIEWS]; /* by the set of views that have slack: those that have none come first */
    Approach approach;
    const Puzzle *puzzle;
    size_t node_bytes;
    Slacks ones; /* 1 for each view */
    int views, parts;
    int root_sums[TREE_MOST_VIEWS];
    int estimate; /* the largest of them */
    bool is_wide, has_loose_tiles;
} Tree;

/* False if the position proves a table wrong. */
bool tree_init(Tree *tree, const Approach *approach);

/* The root under a bound, which is at least the estimate and of its parity. It is valid until the next call. */
const Node *tree_root(Tree *tree, int bound);

static inline void node_set_slacks(const Tree *tree, Node *node, Slacks slacks) {
    node->slacks = slacks;
    node->turns = tree->turns[slacks_nonzero(slacks)];
}

#endif
