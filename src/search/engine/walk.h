/* The tuned engine's inner loop. It is compiled once for each instruction set, and within that once for each layout.
 *
 * A table read that the next step waits for takes 160 ns; a prefetched one takes 10. So nodes go through in batches, in
 * stages without unpredictable branches, and two batches overlap so that a read has a whole stage in which to arrive:
 *
 *     sift the old batch     read one view; prefetch the next view of the children that survive
 *     expand a new batch     take nodes from the stack; prefetch the first view of their children
 *     sift the old batch     once more for each further view
 *     admit the old batch    make nodes of the children that are left, and push them
 */
#ifndef SEARCH_ENGINE_WALK_H
#define SEARCH_ENGINE_WALK_H

#include <endian.h>
#include <string.h>

#include "src/search/engine/walker.h"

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
    uint8_t edge, tile;
    uint8_t slack_shift;             /* of the view being fetched */
    uint8_t places[TREE_MOST_VIEWS]; /* of these parts in the node, by turn */
    Part parts[TREE_MOST_VIEWS];
} Child;

enum { MOST_CHILDREN = MOVE_COUNT * MOST_BATCH, NO_PART = UINT8_MAX };

typedef struct {
    size_t parent_count, child_count;
    Node *parents[MOST_BATCH];
    Child *survivors[MOST_CHILDREN];
    Child children[MOST_CHILDREN];
} Batch;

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
    size_t shape =
        layout.is_wide
            ? directory_wide_shape(directory_wide_record(lookup->records, lookup->ranks, occupied), step->from)
            : directory_narrow_shape(lookup->records, occupied, step->from);
    const uint64_t *word = lookup->bits + shape * lookup->shape_words + order / 64;
    __builtin_prefetch(word);
    child->word = word;
    child->places[turn] = lookup->part;
    child->parts[turn] = (after & ~(Part)UINT16_MAX) | order;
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

/* The moves in each set of moves, 16 bits apiece, so that one store lists a parent's children. */
static const uint16_t move_lists[ALL_MOVES + 1][MOVE_COUNT] = {
    {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
    {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
};

/* Without tables there is nothing to wait for, and the moves that would be cut off need not be listed at all. */
STAGE unsigned moves_within_bound(const Tree *tree, const Node *node) {
    const Step *steps = &tree->steps[node->blank * MOVE_COUNT];
    unsigned rising = 0;
#pragma GCC unroll 4
    for (int move = 0; move < MOVE_COUNT; move++)
        rising |= (steps[move].rising >> node->tiles[steps[move].cell] & 1) << move;
    return ~(rising & -(unsigned)!node->slacks);
}

STAGE void expand(Walker *walker, Layout layout, Batch *batch, size_t limit) {
    const Tree *tree = walker->tree;
    uint16_t edges[MOST_CHILDREN]; /* the parent's index times 256, plus the edge */
    size_t parents = walker->open_count < limit ? walker->open_count : limit, count = 0, generated = 0;
    Node **taken = walker->open + (walker->open_count -= parents);
    for (size_t index = 0; index < parents; index++) {
        Node *parent = batch->parents[index] = taken[index];
        unsigned moves = parent->state & ALL_MOVES;
        __builtin_prefetch(automaton_table[parent->state >> MOVE_COUNT]);
        generated += __builtin_popcount(moves);
        if (!layout.has_tables)
            moves &= moves_within_bound(tree, parent);
        uint64_t list;
        memcpy(&list, move_lists[moves], sizeof list);
        list += (index * 256 + parent->blank * MOVE_COUNT) * UINT64_C(0x0001000100010001);
        memcpy(edges + count, &list, sizeof list);
        count = layout.has_tables ? generated : count + __builtin_popcount(moves);
    }
    walker->expanded += parents;
    walker->nodes += generated;
    batch->parent_count = parents;
    batch->child_count = count;

    for (size_t index = 0; index < count; index++) {
        Child *child = &batch->children[index];
        const Node *parent = child->parent = batch->parents[edges[index] / 256];
        size_t edge = edges[index] % 256, tile = parent->tiles[tree->steps[edge].cell];
        child->edge = edge;
        child->tile = tile;
        child->slacks = parent->slacks;
        if (layout.has_tables)
            aim(tree, layout, child, parent, edge, tile, 0);
        else
            child->slacks -= tree->steps[edge].rising >> tile & 1;
    }
}

STAGE void sift(const Tree *tree, Layout layout, Batch *batch, int turn) {
    size_t kept = 0;
    for (size_t index = 0, count = batch->child_count; index < count; index++) {
        Child *child = batch->survivors[kept] = turn ? batch->survivors[index] : &batch->children[index];
        kept += survives(tree, layout, child, turn);
    }
    batch->child_count = kept;
    for (size_t index = 0; turn + 1 < layout.views && index < kept; index++) {
        Child *child = batch->survivors[index];
        aim(tree, layout, child, child->parent, child->edge, child->tile, turn + 1);
    }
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

/* A node that is deep enough to be a seed, or the goal. Returns whether to open it. */
static inline bool note_deep_node(Walker *walker, const Node *node) {
    if (node->depth >= walker->sown_depth && !((node->slacks - walker->tree->ones) & SLACKS_SIGNS))
        return false;
    if (node->depth == walker->bound)
        walker->goal = node;
    else if (node->depth >= walker->seeds.depth)
        seeds_offer(&walker->seeds, node);
    return true;
}

/* Needs a spare node for each child. */
STAGE void admit(Walker *walker, Layout layout, Batch *batch, int deep) {
    const Tree *tree = walker->tree;
    Node **spare = walker->spare + walker->spare_count, **open = walker->open + walker->open_count;
    for (size_t index = 0, count = batch->child_count; index < count; index++) {
        Node *node = spare[-1];
        make_node(tree, layout, node, layout.has_tables ? batch->survivors[index] : &batch->children[index]);
        if (node->depth < deep || note_deep_node(walker, node))
            *open++ = node, spare--;
    }
    for (size_t index = 0, count = batch->parent_count; index < count; index++)
        *spare++ = batch->parents[index];
    walker->spare_count = spare - walker->spare;
    walker->open_count = open - walker->open;
}

STAGE WalkEnd walk_layout(Walker *walker, Layout layout, uint64_t nodes) {
    Batch batches[2], *old = &batches[0], *new = &batches[1];
    old->parent_count = old->child_count = 0;
    uint64_t pause = walker->nodes + nodes;
    int deep = walker->sown_depth < walker->seeds.depth ? walker->sown_depth : walker->seeds.depth;
    deep = deep < walker->bound ? deep : walker->bound;
    walker->goal = NULL;
    bool going;
    do {
        going = walker->nodes < pause;
        if (layout.has_tables)
            sift(walker->tree, layout, old, 0);
        expand(walker, layout, new, going ? walker->batch : 0);
        for (int turn = 1; turn < layout.views; turn++)
            sift(walker->tree, layout, old, turn);
        if (walker->spare_count < old->child_count && !walker_reserve(walker, old->child_count))
            return WALK_FULL;
        admit(walker, layout, old, deep);
        Batch *emptied = old;
        old = new;
        new = emptied;
    } while (!walker->goal && (old->parent_count || (going && walker->open_count)));
    return walker->goal ? WALK_FOUND : walker->open_count ? WALK_PAUSED : WALK_EXHAUSTED;
}

STAGE WalkEnd walk_any_layout(Walker *walker, uint64_t nodes) {
    const Tree *tree = walker->tree;
    if (tree->parts == 0)
        return walk_layout(walker, (Layout){.views = 1, .node_bytes = node_size(0)}, nodes);
    if (tree->has_loose_tiles)
        return walk_layout(walker, (Layout){tree->views, true, true, tree->is_wide, tree->node_bytes}, nodes);
    if (tree->is_wide)
        return walk_layout(walker, (Layout){tree->views, true, false, true, tree->node_bytes}, nodes);
    if (tree->views == 2 && tree->node_bytes == node_size(4))
        return walk_layout(walker, (Layout){2, true, false, false, node_size(4)}, nodes);
    return walk_layout(walker, (Layout){tree->views, true, false, false, tree->node_bytes}, nodes);
}

#endif
