/* The tree that the tuned engine searches: what is constant for one position, and its nodes. */
#ifndef SEARCH_ENGINE_TREE_H
#define SEARCH_ENGINE_TREE_H

#include "src/search/engine/automaton.h"
#include "src/search/patterns.h"

enum { PATH_BYTES = 54, LONGEST_PATH = 4 * PATH_BYTES, NODE_ALIGNMENT = 32 };

/* Where the tiles of one table are in one view. */
typedef struct {
    Cells occupied;
    uint16_t order;
    uint8_t distance;
    uint8_t slot; /* its own index among a node's parts */
} Part;

/* A node is tree->node_bytes long. Its *slack* in a view is (bound - depth - sum) / 2: how many more moves may raise
 * that view's sum. A move that would make a slack negative is cut off, and so a node as deep as the bound is the goal.
 */
typedef struct Node {
    struct Node *next;
    AutomatonState state; /* less the moves that leave the board */
    uint8_t blank, depth;
    uint8_t slack[MOST_VIEWS];
    uint8_t first_view; /* the one with less slack, which is likelier to cut a child off */
    uint8_t tiles[GRID_MOST_CELLS];
    uint8_t path[PATH_BYTES]; /* two bits a move, the first lowest */
    Part parts[];
} Node;
_Static_assert(sizeof(Node) % NODE_ALIGNMENT == 0, "nodes are copied in whole vectors");

/* A move as one view sees it: a tile slides between two cells of the tables' frame. */
typedef struct {
    Cells both, before_from, before_to; /* the two cells, and those that precede each in reading order */
    uint32_t from;
} ViewStep;

/* A move of the blank from one cell. */
typedef struct {
    ViewStep views[MOST_VIEWS];
    uint32_t rising;    /* the tiles that it would take away from their homes, if any tile is in no table */
    uint8_t cell;       /* where the blank lands */
    uint8_t next_moves; /* the moves that stay on the board from there */
    uint8_t move;
} Step;

/* All that a look-up needs of a table, found by the tile that moves. */
typedef struct {
    const uint8_t *bits; /* NULL if the tile is in no table */
    const RowMoves *row_moves;
    const uint64_t *records;
    const MaskRanks *ranks;
    uint32_t shape_bytes, slot;
} Lookup;

typedef struct {
    const Patterns *patterns;
    int views, tables;
    bool is_wide, has_loose_tiles;
    size_t node_bytes;
    Lookup lookups[MOST_VIEWS][GRID_MOST_CELLS];
    Step steps[GRID_MOST_CELLS][MOVE_COUNT];
    int root_sums[MOST_VIEWS];
    _Alignas(NODE_ALIGNMENT) uint8_t root[sizeof(Node) + sizeof(Part) * MOST_VIEWS * MOST_TABLES];
} Tree;

static inline size_t node_size(int views, int tables) {
    return (sizeof(Node) + sizeof(Part) * views * tables + NODE_ALIGNMENT - 1) / NODE_ALIGNMENT * NODE_ALIGNMENT;
}

/* False if the position proves a table wrong. */
bool tree_init(Tree *tree, const Patterns *patterns, const Tile *tiles);

/* The larger of the root's sums. */
int tree_estimate(const Tree *tree);

/* The root under a bound, which is at least the estimate and of its parity. It is valid until the next call. */
const Node *tree_root(Tree *tree, int bound);

void node_moves(const Node *node, uint8_t *moves);

#endif
