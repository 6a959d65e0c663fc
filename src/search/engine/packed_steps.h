/* The inner loop's steps for a packed tree (packed.h). A move is looked up in all views at once, in the worker's cache
 * of look-ups. Only the *misses*, about one look-up in six, are turned into indexes and read from the tables.
 *
 * The loops are short on purpose. A processor overlaps the rounds of a short loop better than those of a long one. */
#ifndef SEARCH_ENGINE_PACKED_STEPS_H
#define SEARCH_ENGINE_PACKED_STEPS_H

#include "src/search/engine/batch.h"

/* A look-up's number is its child's index times TREE_MAX_VIEWS, plus the view. */
enum { MAX_LOOKUPS = MAX_CHILDREN * TREE_MAX_VIEWS };

typedef union {
    ViewWords vectors[MAX_CHILDREN];
    uint32_t words[MAX_LOOKUPS];
} LookupWords;

typedef struct {
    const Node *parent;
    const PackedTile *tile; /* that moves */
} PackedChild;

typedef struct {
    PackedChild children[MAX_CHILDREN];
    Slacks parent_slacks[MAX_CHILDREN];
    LookupWords states;      /* after the move, on the assumption that the distance falls */
    LookupWords slots, tags; /* in the cache */
} PackedChildren;

typedef struct {
    const TermIndex *term;
    const uint64_t *address; /* of the directory's record, and later of the word with the entry */
    uint32_t lookup, blank;
} Miss;

/* What is known of the old batch's look-ups. */
typedef struct {
    Slacks rises[MAX_CHILDREN]; /* by child: a 1 for each view in which the move is known to raise h */
    size_t miss_count;
    Miss misses[MAX_LOOKUPS];
    LookupWords occupied, orders; /* by miss */
} PackedAnswers;

/* Reads the cache for `count` children, and gives each view a byte of the child's answer: 0 if the move lowers the
 * distance, 1 if it raises it, and 2 for a miss. `answers` must have room for the next multiple of four. The file of
 * each kernel defines this. */
static inline void lookup_cache_read(LookupCache cache, size_t count, const ViewWords *slots, const ViewWords *tags,
                                     uint64_t *restrict answers);

/* Moves each child's tile in every view, and finds the slots in the cache. */
STAGE void packed_begin(const Worker *worker, const Batch *batch, PackedChildren *restrict work) {
    const Tree *tree = worker->tree;
    LookupCache cache = worker->cache;
    size_t count = batch->child_count;
    for (size_t index = 0; index < count; index++) {
        const Node *parent = batch->parents[batch->edges[index] / PAIR];
        size_t tile = parent->tiles[tree->steps[batch->edges[index] % PAIR].cell];
        work->children[index] = (PackedChild){.parent = parent, .tile = &tree->packed_tiles[tile]};
        work->parent_slacks[index] = parent->slacks;
    }
    for (size_t index = 0; index < count; index++) {
        PackedChild child = work->children[index];
        ViewWords states = {0};
#pragma GCC unroll 4
        for (int part = 0; part < PACKED_PARTS; part++)
            states |= packed_parts(child.parent)[part] & child.tile->is_in_part[part];
        /* A label ends with the blank's new cell, which is the tile's old one. */
        ViewWords labels = child.tile->labels | (states >> child.tile->shifts & NO_TILE);
        states = work->states.vectors[index] = states + child.tile->changes[batch->edges[index] % MOVE_COUNT];
        lookup_cache_locate(cache, &states, &labels, &work->slots.vectors[index], &work->tags.vectors[index]);
    }
}

/* Reads the cache, and lists the misses of the children that its answers do not cut off. Returns their number. */
STAGE size_t list_misses(const Worker *worker, const Batch *batch, const PackedChildren *work, Slacks *restrict rises,
                         uint16_t *restrict list) {
    size_t count = batch->child_count;
    uint8_t missing[MAX_CHILDREN]; /* a bit for each view */
    lookup_cache_read(worker->cache, count, work->slots.vectors, work->tags.vectors, rises);
    for (size_t index = 0; index < count; index++) {
        uint64_t answers = rises[index];
        rises[index] = answers & SLACKS_ONES;
        bool survives = !((work->parent_slacks[index] - rises[index]) & SLACKS_SIGNS);
        /* The answer 2 marks a miss. The product gathers the lowest bit of each byte into the top byte. */
        Slacks views = answers >> 1 & work->children[index].tile->first_views & -(Slacks)survives;
        missing[index] = views * UINT64_C(0x0102040810204080) >> 56;
    }
    uint16_t *next = list;
    for (size_t index = 0; index < count; index++) {
        unsigned views = missing[index];
        list_bits(next, views % 16, index * TREE_MAX_VIEWS);
        list_bits(next + popcount(views % 16), views / 16, index * TREE_MAX_VIEWS + 4);
        next += popcount(views);
    }
    return next - list;
}

STAGE void prefetch_misses(const PackedAnswers *answers) {
    for (const Miss *miss = answers->misses, *end = miss + answers->miss_count; miss < end; miss++)
        __builtin_prefetch(miss->address);
}

/* Reads the cache, works out the placement of each miss, and prefetches its record in the directory. */
STAGE void packed_prune(const Worker *worker, const Batch *batch, const PackedChildren *work,
                        PackedAnswers *restrict answers) {
    uint16_t list[MAX_LOOKUPS];
    size_t count = answers->miss_count = list_misses(worker, batch, work, answers->rises, list);
    LookupWords *states = &answers->orders; /* Each state is replaced by its order. */
    for (size_t index = 0; index < count; index++) {
        size_t lookup = list[index], label = lookup_cache_label(work->tags.words[lookup]);
        states->words[index] = work->states.words[lookup];
        answers->misses[index].term = &worker->tree->terms[label / TILES - 1];
        answers->misses[index].lookup = lookup;
        answers->misses[index].blank = label % TILES;
    }
    for (size_t index = 0; index * TREE_MAX_VIEWS < count; index++)
        packed_placements(&states->vectors[index], &answers->occupied.vectors[index], &answers->orders.vectors[index]);
    for (size_t index = 0; index < count; index++) {
        Miss *miss = &answers->misses[index];
        miss->address = directory_wide_record(miss->term->records, miss->term->ranks, answers->occupied.words[index]);
    }
    prefetch_misses(answers);
}

/* Reads the records of the misses, and prefetches their entries. */
STAGE void packed_locate(PackedAnswers *restrict answers) {
    for (size_t index = 0, count = answers->miss_count; index < count; index++) {
        Miss *miss = &answers->misses[index];
        miss->address =
            entry_word(miss->term, directory_wide_shape(miss->address, miss->blank), answers->orders.words[index]);
    }
    prefetch_misses(answers);
}

/* Reads the entries of the misses, and puts the answers in the cache. */
STAGE void read_misses(uint32_t *restrict words, const PackedChildren *work, PackedAnswers *restrict answers) {
    for (size_t index = 0, count = answers->miss_count; index < count; index++) {
        const Miss *miss = &answers->misses[index];
        size_t lookup = miss->lookup;
        uint64_t rises = entry_rises(miss->address, answers->orders.words[index], work->states.words[lookup] >> 31);
        answers->rises[lookup / TREE_MAX_VIEWS] |= -rises & miss->term->views;
        words[work->slots.words[lookup]] = work->tags.words[lookup] | rises;
    }
}

STAGE void make_packed_states(Node *restrict node, PackedChild child, size_t move, Slacks rises) {
    /* A rise flips the top bit of a state, so each view's bit of `rises` is shifted there. */
    const ViewWords to_top = {31, 23, 15, 7, 31, 23, 15, 7};
    uint32_t low = (uint32_t)rises, high = rises >> 32;
    ViewWords flips = (ViewWords){low, low, low, low, high, high, high, high} << to_top & 1U << 31;
    ViewWords changes = child.tile->changes[move] + flips;
#pragma GCC unroll 4
    for (int part = 0; part < PACKED_PARTS; part++)
        ((ViewWords *)node->states)[part] = packed_parts(child.parent)[part] + (changes & child.tile->is_in_part[part]);
}

/* Finishes the misses, and makes nodes of the children that are left. */
STAGE void packed_finish(Worker *worker, const Batch *batch, const PackedChildren *work,
                         PackedAnswers *restrict answers, int deep) {
    const Tree *tree = worker->tree;
    read_misses(worker->cache.words, work, answers);
    uint8_t kept[MAX_CHILDREN];
    size_t count = 0;
    for (size_t index = 0, children = batch->child_count; index < children; index++) {
        kept[count] = index;
        count += !((work->parent_slacks[index] - answers->rises[index]) & SLACKS_SIGNS);
    }
    Node **open = worker->open + worker->open_count, **spare = worker->spare + worker->spare_count;
    for (size_t place = 0; place < count; place++) {
        size_t index = kept[place];
        Node *node = open[place] = *--spare;
        make_packed_states(node, work->children[index], batch->edges[index] % MOVE_COUNT, answers->rises[index]);
    }
    int deepest = 0;
    for (size_t place = 0; place < count; place++) {
        size_t index = kept[place];
        Node *node = open[place];
        make_node(tree, sizeof(Node), node, work->children[index].parent, batch->edges[index] % PAIR);
        node->slacks = work->parent_slacks[index] - answers->rises[index];
        deepest = node->depth > deepest ? node->depth : deepest;
    }
    open_children(worker, batch, count, deepest, deep);
}

#endif
