#include "src/search/engine/path_values.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TERMS = FRAME_MAX_VIEWS * MAX_TABLES };

/* The position after some moves of the last path. */
typedef struct {
    int blank;
    uint8_t tiles[GRID_MAX_CELLS];
} Board;

struct PathValues {
    const Puzzle *puzzle;
    const Catalogue *catalogue;
    Frame frame;
    size_t term_count;
    int holder_counts[GRID_MAX_CELLS];
    uint16_t holders[GRID_MAX_CELLS][MAX_TERMS]; /* by tile: the terms that have it */
    TableQuery root[MAX_TERMS];
    uint64_t entries[MAX_TERMS];

    NodePath last;
    Board boards[MAX_DEPTH + 1]; /* by depth */
    Placement *placements;       /* by depth, then by term */
    uint8_t *distances;          /* likewise */
};

PathValues *path_values_new(const SearchSetup *setup, int term_count, int max_depth) {
    PathValues *values = calloc(1, sizeof *values);
    size_t count = ((size_t)max_depth + 1) * term_count;
    Placement *placements = malloc(count * (sizeof *placements + sizeof *values->distances));
    if (!values || !placements) {
        free(values);
        free(placements);
        return NULL;
    }
    const Puzzle *puzzle = values->puzzle = setup->puzzle;
    values->catalogue = setup->catalogue;
    values->frame = puzzle_frame(puzzle);
    values->term_count = term_count;
    values->placements = placements;
    values->distances = (uint8_t *)(placements + count);
    values->boards[0].blank = position_blank(setup->tiles);
    for (int cell = 0; cell < puzzle->cells; cell++)
        values->boards[0].tiles[cell] = setup->tiles[cell];
    FramePosition position = catalogue_position(setup->catalogue, puzzle, &values->frame, setup->tiles);
    for (int index = 0; index < term_count; index++)
        values->root[index] = term_query(&setup->catalogue->terms[index], &position);
    table_find_distances(values->root, term_count);
    for (int index = 0; index < term_count; index++) {
        const Term *term = &setup->catalogue->terms[index];
        placements[index] = values->root[index].placement;
        values->distances[index] = values->root[index].distance;
        for (int tile = 1; tile < puzzle->cells; tile++) {
            if (term->homes & cell_bit(values->frame.cell[0][puzzle->home[tile]]))
                values->holders[tile][values->holder_counts[tile]++] = index;
        }
    }
    return values;
}

void path_values_free(PathValues *values) {
    if (values)
        free(values->placements);
    free(values);
}

/* Fills in the next depth. All the entries are prefetched before the first is read. */
static void play(PathValues *values, int depth, Move move) {
    Board *board = &values->boards[depth + 1];
    *board = board[-1];
    int to = board->blank, from = values->puzzle->neighbour[to][move], tile = board->tiles[from];
    board->tiles[to] = tile;
    board->blank = from;

    size_t count = values->term_count;
    Placement *placements = values->placements + (depth + 1) * count;
    uint8_t *distances = values->distances + (depth + 1) * count;
    memcpy(placements, placements - count, count * sizeof *placements);
    memcpy(distances, distances - count, count);
    const Term *terms = values->catalogue->terms;
    const uint16_t *holders = values->holders[tile];
    int holder_count = values->holder_counts[tile];
    int froms[FRAME_MAX_VIEWS], tos[FRAME_MAX_VIEWS];
    for (int side = 0; side < FRAME_MAX_VIEWS; side++) {
        froms[side] = values->catalogue->reflect[side][values->frame.cell[0][from]];
        tos[side] = values->catalogue->reflect[side][values->frame.cell[0][to]];
    }
    for (int index = 0; index < holder_count; index++) {
        const Term *term = &terms[holders[index]];
        Placement *placement = &placements[holders[index]];
        *placement = space_move(term->table->space, *placement, froms[term->side], tos[term->side]);
        values->entries[index] = space_entry(term->table->space, *placement, froms[term->side]);
        __builtin_prefetch(term->table->bits + values->entries[index] / 8);
    }
    for (int index = 0; index < holder_count; index++) {
        uint8_t *distance = &distances[holders[index]];
        *distance = table_distance_after(terms[holders[index]].table, *distance, values->entries[index]);
    }
}

const uint8_t *path_values_at(PathValues *values, const NodePath *path) {
    int depth = 0;
    while (depth < path->depth && depth < values->last.depth &&
           path_move(path->path, depth) == path_move(values->last.path, depth))
        depth++;
    for (; depth < path->depth; depth++)
        play(values, depth, path_move(path->path, depth));
    values->last = *path;
    return values->distances + path->depth * values->term_count;
}
