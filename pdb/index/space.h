/* Numbers the entries of all patterns of one size on one board: entry = (shape * order_rows + row) * 128 + lane.
 * directory.h defines shapes, and order.h rows and lanes. */
#ifndef PDB_INDEX_SPACE_H
#define PDB_INDEX_SPACE_H

#include "pdb/index/directory.h"
#include "pdb/index/order.h"

typedef struct Space {
    Grid grid;
    int tiles, order_rows;
    unsigned shapes;
    const RowMoves *row_moves;
    const uint64_t *records;
    const MaskRanks *ranks; /* NULL on a narrow board */
    void *memory;           /* holds the records and ranks, unless they are constants */
    size_t memory_size;
    struct Space *next;
} Space;

/* Owns the spaces, so that tables of one size share a directory in the processor's caches. A zeroed pool is empty. */
typedef struct {
    Space *first;
    bool is_always_wide; /* Tests set this to run the wide layout on boards that they can search exhaustively. */
} SpacePool;

/* NULL when out of memory. */
const Space *space_get(SpacePool *pool, int rows, int columns, int tiles);
void space_pool_release(SpacePool *pool);

static inline unsigned space_shape(const Space *space, Cells occupied, int blank) {
    if (!space->ranks)
        return directory_narrow_shape(space->records + occupied, blank);
    return directory_wide_shape(directory_wide_record(space->records, space->ranks, occupied), blank);
}

static inline size_t space_shape_bytes(const Space *space) {
    return (size_t)space->order_rows * LANES / 8;
}

/* Sizes have 64 bits on every machine, so that a table too large for a 32-bit machine cannot pass for a small table. */
static inline uint64_t space_bytes(const Space *space) {
    return (uint64_t)space->shapes * space_shape_bytes(space);
}

/* Where the tiles of a pattern are. */
typedef struct {
    Cells occupied;
    unsigned order;
} Placement;

/* `cells` holds the cell of each of the pattern's tiles. */
Placement space_place(const Space *space, const uint8_t *cells);

static inline Placement space_move(const Space *space, Placement before, int from, int to) {
    return (Placement){.occupied = before.occupied ^ cell_bit(from) ^ cell_bit(to),
                       .order =
                           order_shifted(space->row_moves, before.order, shift_of_move(before.occupied, from, to))};
}

static inline uint64_t space_entry(const Space *space, Placement placement, int blank) {
    return (uint64_t)space_shape(space, placement.occupied, blank) * space->order_rows * LANES + placement.order;
}

/* A move of one of the pattern's tiles into the blank's region, which leaves the blank at `from`. */
typedef struct {
    uint8_t from, to;
} Slide;
enum { MAX_SLIDES = 4 * PATTERN_MAX_TILES };

/* Lists the slides into a region and returns their number. */
int space_slides(const Space *space, Cells occupied, Cells region, Slide slides[MAX_SLIDES]);

#endif
