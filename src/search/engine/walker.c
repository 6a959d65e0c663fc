#include "src/search/engine/walker.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 16384, CACHE_LINE = 64 };

struct Chunk {
    Chunk *next;
    _Alignas(CACHE_LINE) uint8_t nodes[CHUNK_BYTES];
};

void walker_init(Walker *walker, const Tree *tree, int bound) {
    *walker = (Walker){.tree = tree, .bound = bound, .batch = 8, .best_rank = RANKS};
}

void walker_release(Walker *walker) {
    while (walker->chunks) {
        Chunk *chunk = walker->chunks;
        walker->chunks = chunk->next;
        free(chunk);
    }
}

static void add_spare(Walker *walker, Node *node) {
    node->next = walker->spare;
    walker->spare = node;
    walker->spare_count++;
}

bool walker_reserve(Walker *walker, size_t count) {
    while (walker->spare_count < count) {
        Chunk *chunk = aligned_alloc(CACHE_LINE, sizeof *chunk);
        if (!chunk)
            return false;
        chunk->next = walker->chunks;
        walker->chunks = chunk;
        walker->bytes += sizeof *chunk;
        for (size_t index = CHUNK_BYTES / walker->tree->node_bytes; index--;)
            add_spare(walker, (Node *)(chunk->nodes + index * walker->tree->node_bytes));
    }
    return true;
}

bool walker_add(Walker *walker, const Node *node) {
    if (!walker_reserve(walker, 1))
        return false;
    Node *copy = walker->spare;
    walker->spare = copy->next;
    walker->spare_count--;
    memcpy(copy, node, walker->tree->node_bytes);
    int rank = node_rank(walker->bound, node->depth, node->slack[0], node->slack[1]);
    copy->next = walker->open[rank];
    walker->open[rank] = copy;
    walker->open_count++;
    if (rank < walker->best_rank)
        walker->best_rank = rank;
    return true;
}

void walker_split(Walker *walker, Walker *other) {
    size_t count = walker->open_count;
    for (size_t rank = walker->best_rank, index = 0; index < count; rank++) {
        for (Node **link = &walker->open[rank], *node; (node = *link); index++) {
            if (index % 2 == 0) {
                link = &node->next;
                continue;
            }
            walker_add(other, node);
            *link = node->next;
            walker->open_count--;
            add_spare(walker, node);
        }
    }
}

Walk *walk_of_kernel(Kernel kernel) {
#ifdef __x86_64__
    if (kernel == KERNEL_AVX2)
        return walk_avx2;
#endif
    (void)kernel;
    return walk_portable;
}
