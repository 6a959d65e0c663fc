/* The steps that make a child: for each view, aim at its entry and later read it; then fill in the node. */
#ifndef SEARCH_ENGINE_CHILD_H
#define SEARCH_ENGINE_CHILD_H

#include <endian.h>

#include "src/search/engine/tree.h"

#define STAGE static inline __attribute__((always_inline))

/* What the compiler is told of a tree, so that it can leave out what does not apply. */
typedef struct {
    int views;
    bool has_tables, has_loose_tiles, is_wide;
    size_t node_bytes;
} Layout;

/* A child is not made into a node until it has survived every view. */
typedef struct {
    const Node *parent;
    Slacks slacks;
    const uint64_t *word; /* that holds the entry being fetched; NULL for a tile in no table */
    const uint64_t *record;
    uint16_t shape_words;
    uint8_t from;
    uint8_t edge, tile;
    uint8_t slack_shift;             /* of the view being fetched */
    uint8_t places[TREE_MOST_VIEWS]; /* of these parts in the node, by turn */
    Part parts[TREE_MOST_VIEWS];
} Child;

enum { NO_PART = UINT8_MAX };

/* Works out where the child's entry is in the view whose turn it is, and starts to fetch it. */
STAGE void aim(const Tree *tree, Layout layout, Child *child, const Node *parent, size_t edge, size_t tile, int turn) {
    size_t view = layout.views > 1 ? parent->turns >> 4 * turn & 15 : 0;
    const Lookup *lookup = &tree->lookups[view * TILES + tile];
    if (layout.views > 1)
        child->slack_shift = 8 * view;
    if (layout.has_loose_tiles && !lookup->bits) {
        child->word = NULL;
        child->places[turn] = NO_PART;
        return;
    }
    const ViewStep *step = &tree->view_steps[view * EDGES + edge];
    Part before = parent->parts[lookup->part], after = before ^ step->both;
    size_t shift =
        shift_between(__builtin_popcountll(before & step->before_from), __builtin_popcountll(after & step->before_to));
    size_t order = order_shifted(lookup->row_moves, (uint16_t)before, shift);
    Cells occupied = after >> PART_OCCUPIED;
    const uint64_t *word = lookup->bits + order / 64;
    if (layout.is_wide) {
        __builtin_prefetch(child->record = directory_wide_record(lookup->records, lookup->ranks, occupied));
        child->from = step->from;
        child->shape_words = lookup->shape_words;
    } else {
        word += directory_narrow_shape(lookup->records, occupied, step->from) * lookup->shape_words;
        __builtin_prefetch(word);
    }
    child->word = word;
    child->places[turn] = lookup->part;
    child->parts[turn] = (after & ~(Part)UINT16_MAX) | order;
}

/* A wide board's directory is too large for the near caches, so its record too is fetched before it is read. */
STAGE void finish_wide_aim(Layout layout, Child *child) {
    if (!layout.has_loose_tiles || child->word)
        __builtin_prefetch(child->word +=
                           (size_t)directory_wide_shape(child->record, child->from) * child->shape_words);
}

/* Reads the entry that has been fetched, and returns whether the child is still within the bound. */
STAGE bool survives(const Tree *tree, Layout layout, Child *child, int turn) {
    uint64_t rise;
    if (layout.has_loose_tiles && !child->word) {
        rise = tree->steps[child->edge].rising >> child->tile & 1;
    } else {
        Part part = child->parts[turn];
        rise = (le64toh(*child->word) >> part % 64 ^ part >> 63) & 1;
        child->parts[turn] = part + ((2 * rise - 1) << PART_DISTANCE);
    }
    child->slacks -= rise << (layout.views > 1 ? child->slack_shift : 0);
    return !(child->slacks & SLACKS_SIGNS);
}

STAGE void make_node(const Tree *tree, Layout layout, Node *restrict node, const Child *restrict child) {
    typedef uint8_t Vector __attribute__((vector_size(NODE_ALIGNMENT), may_alias));
    const Node *restrict parent = child->parent;
    size_t edge = child->edge, move = edge % MOVE_COUNT, depth = parent->depth;
    Step step = tree->steps[edge];
#pragma GCC unroll 8
    for (size_t index = 0; index < layout.node_bytes / sizeof(Vector); index++)
        ((Vector *)node)[index] = ((const Vector *)parent)[index];
    node->state = automaton_next(parent->state, move) & ~(AutomatonState)step.off_board;
    node->tiles[edge / MOVE_COUNT] = child->tile;
    node->blank = step.cell;
    node->path[depth / 4] = parent->path[depth / 4] | move << 2 * (depth % 4);
    node->depth = depth + 1;
    if (layout.views > 1)
        node_set_slacks(tree, node, child->slacks);
    else
        node->slacks = child->slacks;
    for (int turn = 0; layout.has_tables && turn < layout.views; turn++) {
        if (!layout.has_loose_tiles || child->places[turn] != NO_PART)
            node->parts[child->places[turn]] = child->parts[turn];
    }
}

#endif
