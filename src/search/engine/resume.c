#include "src/search/engine/resume.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "src/search/engine/child.h"

Stock stock_of(const Engine *engine) {
    Stock stock = {0};
    for (const TableSet *set = engine->sets; set < engine->sets + engine->set_count; set++) {
        stock.bytes += table_set_bytes(set);
        for (int index = 0; index < set->partition.count; index++) {
            uint64_t homes = htole64(set->partition.patterns[index].homes);
            stock.hash = XXH3_64bits_withSeed(&homes, sizeof homes, stock.hash);
        }
    }
    return stock;
}

void resume_note_views(Checkpoint *checkpoint, const Engine *engine, const Approach *approach) {
    checkpoint->stock = stock_of(engine);
    checkpoint->view_count = approach->view_count;
    for (int view = 0; view < approach->view_count; view++)
        checkpoint->views[view] = 2 * (approach->views[view].set - engine->sets) + approach->views[view].side;
}

bool resume_views(const Checkpoint *checkpoint, const Engine *engine, Approach *approach) {
    Stock stock = stock_of(engine);
    if (!stock.bytes || stock.hash != checkpoint->stock.hash || !checkpoint->view_count)
        return false;
    Approach noted = {approach->puzzle, approach->tiles, .view_count = checkpoint->view_count};
    for (int view = 0; view < noted.view_count; view++) {
        int set = (int)(checkpoint->views[view] / 2), side = (int)(checkpoint->views[view] % 2);
        if (set >= engine->set_count || side >= puzzle_frame(noted.puzzle).views)
            return false;
        noted.views[view] = (View){&engine->sets[set], side};
    }
    *approach = noted;
    return true;
}

void resume_note_trails(Checkpoint *checkpoint, const Walker *walker) {
    Trail *trails = malloc((walker->open_count + 1) * sizeof *trails);
    if (!trails)
        return;
    for (size_t index = 0; index < walker->open_count; index++) {
        trails[index].depth = walker->open[index]->depth;
        memcpy(trails[index].path, walker->open[index]->path, PATH_BYTES);
    }
    free(checkpoint->trails);
    checkpoint->trails = trails;
    checkpoint->trail_count = walker->open_count;
}

/* False if the walk would not make this child. */
static bool make_child(const Tree *tree, const Node *parent, Move move, Node *node) {
    if (!(parent->state >> move & 1))
        return false;
    Layout layout = {tree->views, true, tree->has_loose_tiles, tree->is_wide, tree->node_bytes, tree->is_crossed};
    size_t edge = parent->blank * MOVE_COUNT + move, tile = parent->tiles[tree->steps[edge].cell];
    Child child = {.parent = parent, .edge = edge, .tile = tile};
    for (int turn = 0; turn < layout.views; turn++) {
        aim(tree, layout, &child, parent, edge, tile, turn);
        if (is_cut_off(tree, layout, &child, turn))
            return false;
    }
    make_node(tree, layout, node, &child);
    return true;
}

bool resume_walker(const Checkpoint *checkpoint, Walker *walker, const Node *root) {
    _Alignas(NODE_ALIGNMENT) uint8_t nodes[2][sizeof walker->tree->root];
    walker->bound = checkpoint->effort.bound;
    walker->sown_depth = walker->seeds.depth = LONGEST_PATH + 1;
    if (!walker_reserve(walker, 1)) /* a walk needs a stack, even if every trail is cut off */
        return false;
    for (size_t index = 0; index < checkpoint->trail_count; index++) {
        const Trail *trail = &checkpoint->trails[index];
        const Node *node = root;
        for (int depth = 0; node && depth < trail->depth; depth++) {
            Node *child = (Node *)nodes[depth % 2];
            node = make_child(walker->tree, node, trail_move(trail, depth), child) ? child : NULL;
        }
        if (node && !walker_add(walker, node))
            return false;
    }
    return true;
}
