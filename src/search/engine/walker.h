/* One thread's share of one iteration: the nodes that it has yet to expand, by promise. */
#ifndef SEARCH_ENGINE_WALKER_H
#define SEARCH_ENGINE_WALKER_H

#include "platform/cpu.h"
#include "src/search/engine/tree.h"

enum { MOST_BATCH = 16, RANK_PER_MOVE = 3, RANKS = RANK_PER_MOVE * LONGEST_PATH + 1 };

typedef struct Chunk Chunk;

typedef struct {
    const Tree *tree;
    int bound;
    int batch; /* how many nodes to expand at once */
    Node *open[RANKS + 1];
    int best_rank; /* the lists before it are empty */
    size_t open_count;
    Node *spare;
    size_t spare_count;
    Chunk *chunks;
    size_t bytes;
    const Node *goal;
    uint64_t nodes, expanded;
} Walker;

/* Nodes are expanded from the lowest rank: the nearest to the bound, and among the near those with the most slack. A
 * child always ranks below its parent, so the search is depth first and few nodes are open. */
static inline int node_rank(int bound, int depth, int slack, int other_slack) {
    return RANK_PER_MOVE * (bound - depth) - slack - other_slack;
}

void walker_init(Walker *walker, const Tree *tree, int bound);
void walker_release(Walker *walker);

/* Makes sure of so many spare nodes. False when out of memory. */
bool walker_reserve(Walker *walker, size_t count);

/* Opens a copy of a node. False when out of memory. */
bool walker_add(Walker *walker, const Node *node);

/* Moves every other open node to a walker that has spare nodes for them. */
void walker_split(Walker *walker, Walker *other);

typedef enum { WALK_PAUSED, WALK_EXHAUSTED, WALK_FOUND, WALK_FULL } WalkEnd;

/* Searches until about `nodes` more have been generated. Every kernel generates the same ones. */
typedef WalkEnd Walk(Walker *walker, uint64_t nodes);
Walk walk_portable, walk_avx2;
Walk *walk_of_kernel(Kernel kernel);

#endif
