#include "pdb/index/space.h"

#include <stdlib.h>

#include "platform/memory.h"

static bool make_directory(Space *space, bool wide) {
#ifndef WITHOUT_DIRECTORY_4X4 /* It would be half of the download of WebAssembly. */
    if (!wide && space->grid.rows == 4 && space->grid.columns == 4) {
        space->records = directory_4x4;
        space->shapes = directory_4x4_shapes[space->tiles];
        return true;
    }
#endif
    size_t words = directory_words(&space->grid, space->tiles, wide);
    space->memory_size = words * sizeof(uint64_t) + (wide ? sizeof(MaskRanks) : 0);
    uint64_t *records = space->memory = memory_allocate(space->memory_size);
    if (!records)
        return false;
    space->records = records;
    space->shapes = directory_fill(&space->grid, space->tiles, wide, records);
    if (wide) {
        MaskRanks *ranks = (MaskRanks *)(records + words);
        directory_fill_ranks(space->tiles, ranks);
        space->ranks = ranks;
    }
    return true;
}

const Space *space_get(SpacePool *pool, int rows, int columns, int tiles) {
    for (Space *known = pool->first; known; known = known->next) {
        if (known->grid.rows == rows && known->grid.columns == columns && known->tiles == tiles)
            return known;
    }
    Space *space = malloc(sizeof *space);
    if (!space)
        return NULL;
    *space = (Space){.grid = grid_make(rows, columns),
                     .tiles = tiles,
                     .order_rows = order_rows(tiles),
                     .row_moves = order_row_moves[tiles],
                     .next = pool->first};
    if (!make_directory(space, pool->is_always_wide || space->grid.cells > NARROW_CELLS)) {
        free(space);
        return NULL;
    }
    return pool->first = space;
}

void space_pool_release(SpacePool *pool) {
    while (pool->first) {
        Space *space = pool->first;
        pool->first = space->next;
        memory_release(space->memory, space->memory_size);
        free(space);
    }
}

Placement space_place(const Space *space, const uint8_t *cells) {
    Placement placement = {0};
    uint8_t places[PATTERN_MAX_TILES] = {0};
    for (int tile = 0; tile < space->tiles; tile++) {
        placement.occupied |= cell_bit(cells[tile]);
        for (int other = 0; other < space->tiles; other++)
            places[tile] += cells[other] < cells[tile];
    }
    placement.order = order_rank(places, space->tiles);
    return placement;
}

int space_slides(const Space *space, Cells occupied, Cells region, Slide slides[MAX_SLIDES]) {
    int count = 0;
    for (Cells movable = grid_around(&space->grid, region) & occupied; movable; movable &= movable - 1) {
        int from = cells_first(movable);
        for (Cells targets = grid_around(&space->grid, cell_bit(from)) & region; targets; targets &= targets - 1)
            slides[count++] = (Slide){.from = from, .to = cells_first(targets)};
    }
    return count;
}
