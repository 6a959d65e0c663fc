/* Numbers the shapes of a pattern. A *shape* is the set of cells that the pattern's tiles occupy, together with the
 * region of free cells that holds the blank:
 *
 *     . # . .      These three tiles leave two regions, so there are two shapes with them:
 *     # # . .      the blank in the corner, or anywhere among the other twelve cells.
 *     . . . .
 *     . . . .
 *
 * Shapes are numbered by rising mask, then by each region's first cell. The directory has a record for each mask with
 * the number of its first shape and the region of each cell. A look-up is on the search's hot path, so:
 *   a narrow board (up to 16 cells) has one word at the mask itself: 3 bits a cell, then the first shape;
 *   a wide board has two words at the mask's rank: 4 bits a cell, then the first shape.
 */
#ifndef PDB_INDEX_DIRECTORY_H
#define PDB_INDEX_DIRECTORY_H

#include <stddef.h>

#include "pdb/index/grid.h"

enum {
    NARROW_CELLS = 16,
    NARROW_FIRST_SHAPE = 3 * NARROW_CELLS,
    WIDE_FIRST_SHAPE = 4 * (GRID_MAX_CELLS - 16),
    RANK_LOW_CELLS = 12,
};

/* A mask's rank among the masks of its size is a term for its low cells plus a term for its high cells. */
typedef struct {
    uint32_t low[1 << RANK_LOW_CELLS], high[1 << (GRID_MAX_CELLS - RANK_LOW_CELLS)];
} MaskRanks;

static inline unsigned directory_narrow_shape(const uint64_t *record, unsigned blank) {
    return (unsigned)(*record >> NARROW_FIRST_SHAPE) + (*record >> 3 * blank & 7);
}

static inline const uint64_t *directory_wide_record(const uint64_t *records, const MaskRanks *ranks, Cells occupied) {
    return records +
           2 * (size_t)(ranks->low[occupied % (1 << RANK_LOW_CELLS)] + ranks->high[occupied >> RANK_LOW_CELLS]);
}

static inline unsigned directory_wide_shape(const uint64_t *record, unsigned blank) {
    return (unsigned)(record[1] >> WIDE_FIRST_SHAPE) + (record[blank / 16] >> 4 * (blank % 16) & 15);
}

size_t directory_words(const Grid *grid, int tiles, bool is_wide);

/* Writes the record of each mask that has `tiles` cells, and returns the number of shapes. */
unsigned directory_fill(const Grid *grid, int tiles, bool is_wide, uint64_t *records);

void directory_fill_ranks(int tiles, MaskRanks *ranks);

/* The 4x4 directory for every size of pattern, and the numbers of shapes. They are generated during the build, because
 * filling them takes longer than solving a position. */
extern const uint64_t directory_4x4[1 << NARROW_CELLS];
extern const unsigned directory_4x4_shapes[];

#endif
