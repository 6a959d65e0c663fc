#include "src/search/engine/worker.h"

#include <stdlib.h>
#include <string.h>

#include "platform/memory.h"

enum { MIN_CHUNK_NODES = 64, CACHE_LINE = 64 };

struct Chunk {
    Chunk *next;
    uint8_t bytes[];
};

Worker worker_empty(const Tree *tree) {
    return (Worker){
        .tree = tree, .deep_nodes = {.node_bytes = tree->node_bytes, .depth = 1}, .cache.bits = MIN_CACHE_BITS};
}

void worker_release(Worker *worker) {
    while (worker->chunks) {
        Chunk *chunk = worker->chunks;
        worker->chunks = chunk->next;
        free(chunk);
    }
    free(worker->open);
    free(worker->spare);
    deep_nodes_release(&worker->deep_nodes);
    memory_release(worker->cache.words, lookup_cache_bytes(worker->cache));
}

bool worker_prepare_cache(Worker *worker) {
    if (!worker->cache.words)
        worker->cache.words = memory_allocate(lookup_cache_bytes(worker->cache));
    return worker->cache.words != NULL;
}

void worker_resize_cache(Worker *worker, int bits) {
    if (bits == worker->cache.bits)
        return;
    memory_release(worker->cache.words, lookup_cache_bytes(worker->cache));
    worker->cache = (LookupCache){.bits = bits};
}

size_t worker_bytes(const Worker *worker) {
    size_t node_bytes = worker->tree->node_bytes;
    return worker->node_count * (node_bytes + 2 * sizeof(Node *)) + worker->deep_nodes.capacity * node_bytes +
           (worker->cache.words ? lookup_cache_bytes(worker->cache) : 0);
}

static bool enlarge(Node ***stack, size_t count) {
    Node **larger = realloc(*stack, count * sizeof(Node *));
    if (larger)
        *stack = larger;
    return larger != NULL;
}

bool worker_reserve(Worker *worker, size_t count) {
    if (worker->spare_count >= count)
        return true;
    size_t added = count + MIN_CHUNK_NODES + worker->node_count / 8, node_bytes = worker->tree->node_bytes;
    if (!enlarge(&worker->open, worker->node_count + added) || !enlarge(&worker->spare, worker->node_count + added))
        return false;
    Chunk *chunk = malloc(sizeof *chunk + CACHE_LINE + added * node_bytes);
    if (!chunk)
        return false;
    chunk->next = worker->chunks;
    worker->chunks = chunk;
    worker->node_count += added;
    uint8_t *first = chunk->bytes + -(uintptr_t)chunk->bytes % CACHE_LINE;
    while (added--)
        worker->spare[worker->spare_count++] = (Node *)(first + added * node_bytes);
    return true;
}

Node *worker_copy_node(Worker *worker, const Node *node) {
    return memcpy(worker->spare[--worker->spare_count], node, worker->tree->node_bytes);
}

bool worker_add(Worker *worker, const Node *node) {
    if (!worker_reserve(worker, 1))
        return false;
    worker->open[worker->open_count++] = worker_copy_node(worker, node);
    return true;
}

bool worker_start(Worker *worker, const Node *root, int threshold) {
    DeepNodes *deep_nodes = &worker->deep_nodes;
    if (!worker_reserve(worker, 1 + deep_nodes->count))
        return false;
    worker->threshold = threshold;
    worker->open[0] = worker_copy_node(worker, root);
    worker->open_count = 1 + deep_nodes->count;
    worker->reopened_from = deep_nodes->count ? deep_nodes->depth : MAX_DEPTH + 1;
    if (!deep_nodes->count)
        return true;

    /* A counting sort puts the deepest on top. */
    uint32_t places[MAX_DEPTH + 1] = {0};
    for (size_t index = 0; index < deep_nodes->count; index++) {
        Node *node = deep_node_at(deep_nodes, index);
        node->slacks += worker->tree->ones;
        places[node->depth]++;
    }
    for (int depth = 1; depth < threshold; depth++)
        places[depth] += places[depth - 1];
    for (size_t index = 0; index < deep_nodes->count; index++)
        worker->open[places[deep_node_at(deep_nodes, index)->depth]--] =
            worker_copy_node(worker, deep_node_at(deep_nodes, index));
    return true;
}

Worker worker_like(const Worker *worker) {
    return (Worker){.tree = worker->tree,
                    .threshold = worker->threshold,
                    .batch = worker->batch,
                    .reopened_from = worker->reopened_from,
                    .deep_nodes = deep_nodes_like(&worker->deep_nodes),
                    .cache.bits = worker->cache.bits};
}

bool worker_move_open(Worker *worker, Worker *source) {
    if (!worker_reserve(worker, source->open_count))
        return false;
    for (size_t index = 0; index < source->open_count; index++)
        worker->open[worker->open_count++] = worker_copy_node(worker, source->open[index]);
    worker_drop_open(source);
    return true;
}

void worker_drop_open(Worker *worker) {
    while (worker->open_count)
        worker->spare[worker->spare_count++] = worker->open[--worker->open_count];
}

bool worker_take_over(Worker *worker, Worker *helper) {
    deep_nodes_merge(&worker->deep_nodes, &helper->deep_nodes);
    return worker_move_open(worker, helper);
}

void worker_split(Worker *worker, Worker *helper) {
    size_t count = worker->open_count;
    worker->open_count = 0;
    for (size_t index = 0; index < count; index++) {
        Node *node = worker->open[index];
        if (index % 2 == 0) {
            worker->open[worker->open_count++] = node;
        } else {
            helper->open[helper->open_count++] = worker_copy_node(helper, node);
            worker->spare[worker->spare_count++] = node;
        }
    }
}

bool worker_expand_open(Worker *worker, Kernel kernel) {
    worker->layer = malloc(worker->open_count * sizeof(Node *));
    if (!worker->layer)
        return false;
    memcpy(worker->layer, worker->open, worker->open_count * sizeof(Node *));
    worker->layer_count = worker->open_count;
    worker->open_count = 0;
    DfsEnd end = dfs_of_kernel(kernel)(worker, UINT64_MAX / 2);
    free(worker->layer);
    worker->layer = NULL;
    return end == DFS_EXHAUSTED;
}

Dfs *dfs_of_kernel(Kernel kernel) {
#ifdef __x86_64__
    if (kernel == KERNEL_VECTOR)
        return dfs_avx2;
#endif
    (void)kernel;
    return dfs_portable;
}
