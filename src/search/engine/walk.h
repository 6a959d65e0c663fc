/* The tuned engine's inner loop. It is compiled once for each instruction set, and within that once for each layout.
 *
 * A table read that the next step waits for takes 160 ns; a prefetched one takes 10. So nodes go through in batches, in
 * stages without unpredictable branches, and two batches overlap so that each read has a whole stage in which to
 * arrive:
 *
 *     sift the old batch     read its first view; prefetch the second view of the children that survive
 *     expand a new batch     take the most promising open nodes; prefetch the first view of their children
 *     admit the old batch    read its second view; open the children that survive
 */
#ifndef SEARCH_ENGINE_WALK_H
#define SEARCH_ENGINE_WALK_H

#include <string.h>

#include "src/search/engine/walker.h"

#define STAGE static inline __attribute__((always_inline))

/* What the compiler is told of a tree, so that it can leave out what does not apply. */
typedef struct {
    int views;
    bool has_tables, has_loose_tiles, is_wide;
    size_t node_bytes;
} Layout;

/* A look-up in flight. */
typedef struct {
    const uint8_t *byte; /* NULL for a tile in no table */
    Part part;           /* the child's, but still with the parent's distance */
} Probe;

typedef struct {
    const Node *parent;
    const Step *step;
    Probe probes[MOST_VIEWS]; /* in the order of their reading, as are the rises */
    uint8_t tile, rises[MOST_VIEWS];
} Child;

enum { MOST_CHILDREN = MOVE_COUNT * MOST_BATCH };

typedef struct {
    int parent_count, child_count;
    Node *parents[MOST_BATCH];
    Child children[MOST_CHILDREN];
    Child *survivors[MOST_CHILDREN + 1];
} Batch;

STAGE void aim(const Tree *tree, Layout layout, Probe *probe, const Node *parent, const Step *step, unsigned tile,
               unsigned view) {
    const Lookup *lookup = &tree->lookups[view][tile];
    if (!layout.has_tables || (layout.has_loose_tiles && !lookup->bits)) {
        probe->byte = NULL;
        return;
    }
    const ViewStep *slide = &step->views[view];
    Part part = parent->parts[lookup->slot];
    Cells occupied = part.occupied ^ slide->both;
    unsigned shift =
        shift_between(cells_count(part.occupied & slide->before_from), cells_count(occupied & slide->before_to));
    unsigned order = order_shifted(lookup->row_moves, part.order, shift);
    size_t shape =
        layout.is_wide
            ? directory_wide_shape(directory_wide_record(lookup->records, lookup->ranks, occupied), slide->from)
            : directory_narrow_shape(lookup->records, occupied, slide->from);
    const uint8_t *byte = lookup->bits + shape * lookup->shape_bytes + order / 8;
    __builtin_prefetch(byte);
    probe->byte = byte;
    probe->part = part;
    probe->part.occupied = occupied;
    probe->part.order = order;
}

STAGE bool is_loose(Layout layout, const Probe *probe) {
    return !layout.has_tables || (layout.has_loose_tiles && !probe->byte);
}

/* 1 if the move raises the view's sum: then the entry holds bit 1 of the parent's distance plus one. */
STAGE unsigned read_rise(Layout layout, const Child *child, const Probe *probe) {
    if (is_loose(layout, probe))
        return child->step->rising >> child->tile & 1;
    return (*probe->byte >> probe->part.order % 8 ^ (probe->part.distance + 3U) >> 1) & 1;
}

/* The moves in each set of moves, 16 bits apiece, so that one store lists a parent's children. */
static const uint16_t move_lists[ALL_MOVES + 1][MOVE_COUNT] = {
    {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
    {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
};

STAGE void expand(Walker *walker, Layout layout, Batch *batch, int limit) {
    const Tree *tree = walker->tree;
    uint16_t edges[MOST_CHILDREN]; /* the parent's index times 4, plus the move */
    int parents = walker->open_count < (size_t)limit ? (int)walker->open_count : limit, count = 0;
    int rank = walker->best_rank;
    Node *parent = walker->open[rank];
    for (int index = 0; index < parents; index++, parent = parent->next) {
        while (!parent) {
            walker->open[rank] = NULL;
            parent = walker->open[++rank];
        }
        batch->parents[index] = parent;
        uint64_t list;
        memcpy(&list, move_lists[parent->state & ALL_MOVES], sizeof list);
        list += (uint64_t)index * 0x0004000400040004;
        memcpy(edges + count, &list, sizeof list);
        count += __builtin_popcount(parent->state & ALL_MOVES);
    }
    walker->open[rank] = parent;
    walker->open_count -= parents;
    walker->best_rank = walker->open_count ? rank : RANKS;
    walker->expanded += parents;
    walker->nodes += count;
    batch->parent_count = parents;
    batch->child_count = count;

    for (int index = 0; index < count; index++) {
        Child *child = &batch->children[index];
        const Node *node = batch->parents[edges[index] / MOVE_COUNT];
        const Step *step = &tree->steps[node->blank][edges[index] % MOVE_COUNT];
        unsigned tile = node->tiles[step->cell], view = layout.views > 1 ? node->first_view : 0;
        child->parent = node;
        child->step = step;
        child->tile = tile;
        aim(tree, layout, &child->probes[0], node, step, tile, view);
    }
}

STAGE void sift(const Tree *tree, Layout layout, Batch *batch) {
    int kept = 0, count = batch->child_count;
    for (Child *child = batch->children; child < batch->children + count; child++) {
        unsigned rise = read_rise(layout, child, &child->probes[0]);
        batch->survivors[kept] = child;
        kept += rise <= child->parent->slack[layout.views > 1 ? child->parent->first_view : 0];
        child->rises[0] = rise;
    }
    batch->child_count = kept;
    for (int index = 0; layout.views > 1 && index < kept; index++) {
        Child *child = batch->survivors[index];
        aim(tree, layout, &child->probes[1], child->parent, child->step, child->tile, !child->parent->first_view);
    }
}

STAGE void copy_node(Layout layout, Node *restrict into, const Node *restrict from) {
    typedef uint8_t Vector __attribute__((vector_size(NODE_ALIGNMENT), may_alias));
#pragma GCC unroll 8
    for (size_t index = 0; index < layout.node_bytes / sizeof(Vector); index++)
        ((Vector *)into)[index] = ((const Vector *)from)[index];
}

/* Fills in the node and returns its rank. */
STAGE int make_node(Layout layout, int bound, Node *restrict node, const Child *restrict child) {
    const Node *restrict parent = child->parent;
    const Step *restrict step = child->step;
    copy_node(layout, node, parent);
    node->state = automaton_next(parent->state, step->move) & (step->next_moves | ~ALL_MOVES);
    node->tiles[parent->blank] = child->tile;
    node->tiles[step->cell] = 0;
    node->blank = step->cell;
    node->path[parent->depth / 4] = parent->path[parent->depth / 4] | step->move << 2 * (parent->depth % 4);
    node->depth = parent->depth + 1;
    int slack[MOST_VIEWS] = {0};
    unsigned first = layout.views > 1 ? parent->first_view : 0;
#pragma GCC unroll 2
    for (int turn = 0; turn < layout.views; turn++) {
        node->slack[first ^ turn] = slack[turn] = parent->slack[first ^ turn] - child->rises[turn];
        const Probe *probe = &child->probes[turn];
        if (!is_loose(layout, probe)) {
            node->parts[probe->part.slot] = probe->part;
            node->parts[probe->part.slot].distance = probe->part.distance + 2 * child->rises[turn] - 1;
        }
    }
    if (layout.views > 1)
        node->first_view = first ^ (slack[1] < slack[0]);
    return node_rank(bound, parent->depth + 1, slack[0], slack[1]);
}

/* Needs a spare node for each child. */
STAGE void admit(Walker *walker, Layout layout, Batch *batch) {
    int kept = batch->child_count;
    if (layout.views > 1) {
        kept = 0;
        for (int index = 0, count = batch->child_count; index < count; index++) {
            Child *child = batch->survivors[kept] = batch->survivors[index];
            unsigned rise = read_rise(layout, child, &child->probes[1]);
            kept += rise <= child->parent->slack[!child->parent->first_view];
            child->rises[1] = rise;
        }
    }
    Node *spare = walker->spare;
    int best_rank = walker->best_rank, bound = walker->bound;
    for (int index = kept - 1; index >= 0; index--) {
        Node *node = spare;
        spare = node->next;
        int rank = make_node(layout, bound, node, batch->survivors[index]);
        node->next = walker->open[rank];
        walker->open[rank] = node;
        best_rank = rank < best_rank ? rank : best_rank;
        if (node->depth == bound)
            walker->goal = node;
    }
    for (int index = 0, count = batch->parent_count; index < count; index++) {
        batch->parents[index]->next = spare;
        spare = batch->parents[index];
    }
    walker->spare = spare;
    walker->spare_count += batch->parent_count - kept;
    walker->open_count += kept;
    walker->best_rank = best_rank;
}

STAGE WalkEnd walk_layout(Walker *walker, Layout layout, uint64_t nodes) {
    Batch batches[2], *old = &batches[0], *new = &batches[1];
    old->parent_count = old->child_count = 0;
    uint64_t pause = walker->nodes + nodes;
    walker->goal = NULL;
    bool going;
    do {
        going = !walker->goal && walker->nodes < pause;
        sift(walker->tree, layout, old);
        expand(walker, layout, new, going ? walker->batch : 0);
        if (walker->spare_count < (size_t)old->child_count && !walker_reserve(walker, old->child_count))
            return WALK_FULL;
        admit(walker, layout, old);
        Batch *emptied = old;
        old = new;
        new = emptied;
    } while (old->parent_count || (going && walker->open_count));
    return walker->goal ? WALK_FOUND : walker->open_count ? WALK_PAUSED : WALK_EXHAUSTED;
}

STAGE WalkEnd walk_any_layout(Walker *walker, uint64_t nodes) {
    const Tree *tree = walker->tree;
    if (tree->tables == 0)
        return walk_layout(walker, (Layout){.views = 1, .node_bytes = node_size(1, 0)}, nodes);
    Layout layout = {.views = 2, .has_tables = true, .node_bytes = tree->node_bytes};
    if (tree->views == 2 && !tree->has_loose_tiles) {
        if (tree->is_wide)
            return walk_layout(walker, (Layout){2, true, false, true, tree->node_bytes}, nodes);
        if (tree->tables == 2)
            return walk_layout(walker, (Layout){2, true, false, false, node_size(2, 2)}, nodes);
        return walk_layout(walker, layout, nodes);
    }
    if (tree->views == 1)
        return walk_layout(walker, (Layout){1, true, true, tree->is_wide, tree->node_bytes}, nodes);
    return walk_layout(walker, (Layout){2, true, true, tree->is_wide, tree->node_bytes}, nodes);
}

#endif
