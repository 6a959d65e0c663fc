#undef NDEBUG
#include "src/search/engine/self_check.h"

#include <assert.h>
#include <string.h>

static FramePosition position_of(const Tree *tree, const Tile *tiles) {
    Frame frame = puzzle_frame(tree->puzzle);
    return catalogue_position(tree->setup.catalogue, tree->puzzle, &frame, tiles);
}

static TableQuery term_read(const Term *term, const FramePosition *position) {
    TableQuery query = term_query(term, position);
    table_find_distances(&query, 1);
    return query;
}

static int fresh_h(const Tree *tree, int index, const Tile *tiles) {
    const Catalogue *catalogue = tree->setup.catalogue;
    const View *view = &catalogue->views[tree->setup.views[index]];
    FramePosition position = position_of(tree, tiles);
    Frame frame = puzzle_frame(tree->puzzle);
    Cells covered = 0;
    int h = 0;
    for (const uint16_t *term = view->terms; term < view->terms + view->count; term++) {
        assert(!(covered & catalogue->terms[*term].homes));
        covered |= catalogue->terms[*term].homes;
        h += term_read(&catalogue->terms[*term], &position).distance;
    }
    for (int cell = 0; cell < tree->puzzle->cells; cell++) {
        if (tiles[cell] && !(covered & cell_bit(frame.cell[0][tree->puzzle->home[tiles[cell]]])))
            h += tile_distance(tree->puzzle, tiles[cell], cell);
    }
    return h;
}

static void check_node(const Tree *tree, int threshold, const Node *node, const Tile *tiles) {
    assert(node->blank == position_blank(tiles));
    for (int cell = 0; cell < tree->puzzle->cells; cell++)
        assert(cell == node->blank || node->tiles[cell] == tiles[cell]);
    for (int view = 0; view < tree->views; view++)
        assert(2 * (uint8_t)(node->slacks >> 8 * view) == threshold - node->depth - fresh_h(tree, view, tiles));
    FramePosition position = position_of(tree, tiles);
    int terms[TREE_MAX_TERMS], count = setup_list_terms(&tree->setup, terms), parts[TREE_MAX_VIEWS] = {0};
    for (int index = 0; index < count; index++) {
        const Term *term = &tree->setup.catalogue->terms[terms[index]];
        TableQuery value = term_read(term, &position);
        assert(value.distance >= 0);
        if (!tree->is_packed)
            assert(node->states[index] == state_make(value.placement, value.distance));
        for (int view = 0; tree->is_packed && view < tree->views; view++) {
            if (tree->terms[index].views >> 8 * view & 1)
                assert(packed_parts(node)[parts[view]][view] == packed_state(term, &position, value.distance));
            parts[view] += tree->terms[index].views >> 8 * view & 1;
        }
    }
}

static bool child_is_within(const Tree *tree, int moves_left, const Tile *parent, uint8_t move) {
    Tile tiles[GRID_MAX_CELLS];
    memcpy(tiles, parent, sizeof tiles);
    int played = puzzle_play(tree->puzzle, tiles, &move, 1);
    assert(played == 1);
    for (int view = 0; view < tree->views; view++) {
        if (fresh_h(tree, view, tiles) >= moves_left)
            return false;
    }
    return true;
}

/* The tiles come from replaying the node's path, so that the path is checked too. */
static void replay(const Tree *tree, const Node *node, Tile *tiles) {
    uint8_t moves[MAX_DEPTH];
    for (int index = 0; index < node->depth; index++)
        moves[index] = path_move(node->path, index);
    memcpy(tiles, tree->setup.tiles, tree->puzzle->cells * sizeof *tiles);
    int played = puzzle_play(tree->puzzle, tiles, moves, node->depth);
    assert(played == node->depth);
}

void self_check_batch(const Tree *tree, int threshold, Node *const *parents, size_t parent_count, size_t survivors) {
    size_t expected = 0;
    for (size_t index = 0; index < parent_count; index++) {
        const Node *parent = parents[index];
        Tile tiles[GRID_MAX_CELLS] = {0};
        replay(tree, parent, tiles);
        check_node(tree, threshold, parent, tiles);
        for (Move move = 0; move < MOVE_COUNT; move++)
            expected += parent->automaton >> move & 1 && child_is_within(tree, threshold - parent->depth, tiles, move);
    }
    assert(survivors == expected);
}
