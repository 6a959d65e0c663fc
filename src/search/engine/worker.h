/* One thread's share of one iteration: a stack of the nodes that it has yet to expand. */
#ifndef SEARCH_ENGINE_WORKER_H
#define SEARCH_ENGINE_WORKER_H

#include "platform/cpu.h"
#include "src/search/engine/deep_nodes.h"
#include "src/search/engine/lookup_cache.h"
#include "src/search/engine/tree.h"

enum { MAX_BATCH = 24 };

typedef struct Chunk Chunk;

typedef struct {
    const Tree *tree;
    int threshold;
    int batch;            /* how many nodes to expand at once */
    int reopened_from;    /* the last iteration's nodes from this depth on were opened at the start */
    DeepNodes deep_nodes; /* for the next iteration */
    LookupCache cache;    /* Only a packed tree has one, from its first search on. */

    Node **open, **spare; /* each has room for all the nodes */
    size_t open_count, spare_count, node_count;
    Chunk *chunks;

    /* In a beam search, the nodes to expand are taken from here instead, and `open` gathers the next layer. */
    Node **layer;
    size_t layer_count;

    const Node *goal;
    uint64_t nodes, expanded;
} Worker;

static inline size_t *worker_waiting(Worker *worker) {
    return worker->layer ? &worker->layer_count : &worker->open_count;
}

/* A node shallower than this is not the goal, and is of no interest to deep_nodes.h. */
static inline int worker_first_deep_level(const Worker *worker) {
    int deep = worker->reopened_from < worker->deep_nodes.depth ? worker->reopened_from : worker->deep_nodes.depth;
    return deep < worker->threshold ? deep : worker->threshold;
}

Worker worker_empty(const Tree *tree);
void worker_release(Worker *worker);
size_t worker_bytes(const Worker *worker);

/* Makes sure that there are `count` spare nodes. False when out of memory. */
bool worker_reserve(Worker *worker, size_t count);

/* Allocates the cache, unless that has been done. False when out of memory. */
bool worker_prepare_cache(Worker *worker);

/* Gives the cache this size from the next search on. A new size empties it. */
void worker_resize_cache(Worker *worker, int bits);

/* Opens the root, and above it the deep nodes, which must be from the previous threshold. False when out of memory. */
bool worker_start(Worker *worker, const Node *root, int threshold);

/* Copies a node into a spare node, which must have been reserved. */
Node *worker_copy_node(Worker *worker, const Node *node);

/* Opens a copy of a node. False when out of memory. */
bool worker_add(Worker *worker, const Node *node);

/* An empty worker for the same iteration. */
Worker worker_like(const Worker *worker);

/* Puts all the open nodes of another worker on top of this one's. False when out of memory. */
bool worker_move_open(Worker *worker, Worker *source);
void worker_drop_open(Worker *worker);

/* Moves a helper's open nodes, and copies its deep nodes. False when out of memory. */
bool worker_take_over(Worker *worker, Worker *helper);

/* Moves every second open node to a helper, which must have spare nodes for them. */
void worker_split(Worker *worker, Worker *helper);

/* Replaces the open nodes by their children that are within the threshold. There must be an open node, and the children
 * must be shallower than worker_first_deep_level. False when out of memory. */
bool worker_expand_open(Worker *worker, Kernel kernel);

typedef enum { DFS_PAUSED, DFS_EXHAUSTED, DFS_FOUND, DFS_FULL } DfsEnd;

/* Searches until about `nodes` more have been generated. Every kernel generates the same ones. */
typedef DfsEnd Dfs(Worker *worker, uint64_t nodes);
Dfs dfs_portable, dfs_avx2;
Dfs *dfs_of_kernel(Kernel kernel);

/* Node ordering: a large iteration searches the most promising part of its tree first, so the last iteration finds its
 * solution sooner. The worker must have just started. This replaces its root by the first layer that has `min_nodes`
 * nodes, with the lowest h on top of the stack but still under the deep nodes. The tree stays the same. False when out
 * of memory. */
bool worker_order_frontier(Worker *worker, Kernel kernel, size_t min_nodes, Result *result);

#endif
