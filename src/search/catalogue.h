/* A catalogue lists the views that can be made of a set of one-bit tables.
 *
 * A *term* is one table, read from the board or from its reflection. A view is a list of terms with no tile in common,
 * so their distances add up to a lower bound. A view of a mix may take terms from both sides. */
#ifndef SEARCH_CATALOGUE_H
#define SEARCH_CATALOGUE_H

#include "src/search/patterns.h"

/* A search starts with the first views, until it is worth choosing among them all. More would cost a small search more
 * time than they save. */
enum { CATALOGUE_MAX_VIEWS = 4096, FIRST_VIEWS = 2 };

typedef struct {
    const Table *table;
    int side;    /* 1 if it is read from the reflection */
    Cells homes; /* of its tiles, in the frame before any reflection */
} Term;

/* A tile that is in none of the terms counts its Manhattan distance. */
typedef struct {
    int count;
    uint16_t terms[MAX_DISJOINT]; /* The first has the highest index. */
} View;

/* Terms are in the order of the set's tables. Views are in the order of their highest terms, so the views of the
 * set's first tables come first. */
typedef struct Catalogue {
    int term_count, view_count;
    uint8_t reflect[FRAME_MAX_VIEWS][GRID_MAX_CELLS]; /* by side and the frame's cell */
    const Term *terms;
    const View *views;
} Catalogue;

/* The set must not be empty, and must outlive the catalogue. NULL when out of memory; release with free. */
Catalogue *catalogue_new(const TableSet *set);

static inline bool catalogue_offers_choice(const Catalogue *catalogue) {
    return catalogue->view_count > FIRST_VIEWS;
}

/* One view with no terms. */
extern const Catalogue manhattan_catalogue;

/* A position as the terms read it: by side, and then by a tile's home, the tile's cell. Both are cells of the frame. */
typedef struct {
    uint8_t cell_by_home[FRAME_MAX_VIEWS][GRID_MAX_CELLS];
} FramePosition;

FramePosition catalogue_position(const Catalogue *catalogue, const Puzzle *puzzle, const Frame *frame,
                                 const Tile *tiles);

/* Lists the cells of the term's tiles, in the order of their homes, and returns their number. */
int term_cells(const Term *term, const FramePosition *position, uint8_t cells[PATTERN_MAX_TILES]);

/* The term's entry for the position, with its distance yet to be found. A negative one proves the table wrong. */
TableQuery term_query(const Term *term, const FramePosition *position);

#endif
