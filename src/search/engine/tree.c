#include "src/search/engine/tree.h"

#include <string.h>

static unsigned moves_from(const Puzzle *puzzle, int cell) {
    unsigned moves = 0;
    for (int move = 0; move < MOVE_COUNT; move++)
        moves |= (unsigned)(puzzle->neighbour[cell][move] != NO_CELL) << move;
    return moves;
}

static uint32_t rising_tiles(const Patterns *patterns, int from, int to) {
    uint32_t rising = 0;
    for (int tile = 1; tile < patterns->puzzle->cells; tile++)
        rising |= (uint32_t)(patterns_tile_distance(patterns, tile, to) > patterns_tile_distance(patterns, tile, from))
                  << tile;
    return rising;
}

static void fill_steps(Tree *tree, int blank) {
    const Patterns *patterns = tree->patterns;
    for (int move = 0; move < MOVE_COUNT; move++) {
        int cell = patterns->puzzle->neighbour[blank][move];
        if (cell == NO_CELL)
            continue;
        Step *step = &tree->steps[blank][move];
        *step = (Step){.cell = cell, .move = move, .next_moves = moves_from(patterns->puzzle, cell)};
        if (tree->has_loose_tiles)
            step->rising = rising_tiles(patterns, cell, blank);
        for (int view = 0; view < tree->views; view++) {
            int from = patterns->frame.cell[view][cell], to = patterns->frame.cell[view][blank];
            step->views[view] = (ViewStep){.both = cell_bit(from) | cell_bit(to),
                                           .before_from = cell_bit(from) - 1,
                                           .before_to = cell_bit(to) - 1,
                                           .from = from};
        }
    }
}

static void fill_lookups(Tree *tree, int view) {
    for (int tile = 1; tile < tree->patterns->puzzle->cells; tile++) {
        int index = tree->patterns->table_of[view][tile];
        if (index == NO_TABLE) {
            tree->lookups[view][tile] = (Lookup){0};
            tree->has_loose_tiles = true;
            continue;
        }
        const Table *table = tree->patterns->set->tables[index];
        tree->lookups[view][tile] = (Lookup){.bits = table->bits,
                                             .row_moves = table->space->row_moves,
                                             .records = table->space->records,
                                             .ranks = table->space->ranks,
                                             .shape_bytes = space_shape_bytes(table->space),
                                             .slot = view * tree->tables + index};
    }
}

static bool fill_root(Tree *tree, const Tile *tiles) {
    const Puzzle *puzzle = tree->patterns->puzzle;
    Node *root = memset(tree->root, 0, tree->node_bytes);
    for (int cell = 0; cell < puzzle->cells; cell++)
        root->tiles[cell] = tiles[cell];
    root->blank = position_blank(tiles);
    root->state = AUTOMATON_START & moves_from(puzzle, root->blank);
    for (int view = 0, slot = 0; view < tree->views; view++) {
        Reading reading;
        if (!patterns_read(tree->patterns, tiles, view, &reading))
            return false;
        tree->root_sums[view] = reading.sum;
        for (int table = 0; table < tree->tables; table++, slot++) {
            Placement placement = reading.placements[table];
            root->parts[slot] = (Part){placement.occupied, placement.order, reading.distances[table], slot};
        }
    }
    if (tree->views == 1)
        tree->root_sums[1] = tree->root_sums[0];
    return true;
}

bool tree_init(Tree *tree, const Patterns *patterns, const Tile *tiles) {
    tree->patterns = patterns;
    tree->views = patterns->frame.views;
    tree->tables = patterns->set->partition.count;
    tree->is_wide = patterns->puzzle->cells > NARROW_CELLS;
    tree->has_loose_tiles = false;
    tree->node_bytes = node_size(tree->views, tree->tables);
    for (int view = 0; view < tree->views; view++)
        fill_lookups(tree, view);
    for (int cell = 0; cell < patterns->puzzle->cells; cell++)
        fill_steps(tree, cell);
    return fill_root(tree, tiles);
}

int tree_estimate(const Tree *tree) {
    return tree->root_sums[tree->root_sums[1] > tree->root_sums[0]];
}

const Node *tree_root(Tree *tree, int bound) {
    Node *root = (Node *)tree->root;
    for (int view = 0; view < tree->views; view++)
        root->slack[view] = (bound - tree->root_sums[view]) / 2;
    root->first_view = tree->views > 1 && root->slack[1] < root->slack[0];
    return root;
}

void node_moves(const Node *node, uint8_t *moves) {
    for (int index = 0; index < node->depth; index++)
        moves[index] = node->path[index / 4] >> 2 * (index % 4) & 3;
}
