/* The learned *guide*: an estimate, in small integers, of the moves that a position needs. It is no bound, so it may
 * only order nodes. `pdb-builder train` makes its weights.
 *
 * The estimate is a sum of weights for the features (features.h) and for each tile on its place, plus the output of a
 * small network that is updated move by move, as in chess engines (NNUE):
 *
 * 1. Each tile on its place adds a row of weights to an *accumulator*. There is one for the position and one for its
 *    reflection; these are the two *views*.
 * 2. The accumulator's units are clipped to 0..1 and multiplied in pairs.
 * 3. The sums of the two views' products feed one hidden layer, and their differences another. The sum and the
 *    difference of those two layers are rectified and weighed, so the estimate is symmetric at half the cost.
 * 4. The products are also weighed directly, by weights that depend on the blank's place.
 */
#ifndef SEARCH_LEARNED_GUIDE_H
#define SEARCH_LEARNED_GUIDE_H

#include <stdatomic.h>
#include <stddef.h>

#include "src/search/learned/features.h"

enum { VIEWS = 2, UNITS = 128, PRODUCTS = UNITS / 2, HIDDEN = 16 };

/* The number of bits after the point in each kind of number. */
enum {
    SCORE_BITS = 4, /* estimates, in moves, and the weights of features */
    UNIT_BITS = 7,
    PRODUCT_BITS = 10,
    WEIGHT_BITS = 10, /* Step 3's weights are at most MAX_WEIGHT, so that no sum overflows. */
    HIDDEN_BITS = 8,
    OUTPUT_BITS = 8, /* the weights of the hidden units, and the direct weights */
    MAX_WEIGHT = 4,
};

/* The weights of 16 bits. */
typedef struct {
    int16_t hidden[2][PRODUCTS / 2][HIDDEN][2];  /* for the sums and the differences, with the inputs in pairs */
    int16_t hidden_by_unit[2][HIDDEN][PRODUCTS]; /* the same, in the order that suits the plain kernel */
    int16_t hidden_bias[HIDDEN], output[HIDDEN];
    int16_t direct[PLACES][PRODUCTS];                     /* by the blank's place */
    int16_t shape[GUIDE_MAX_SIDE][GUIDE_MAX_SIDE][UNITS]; /* The accumulator starts with this, by the last cell, */
    int16_t blank_home[PLACES][UNITS];                    /* and this. */
    int16_t placed[PLACES][PLACES];                       /* by tile and place; it includes Manhattan distance */
    int16_t conflict;
} GuideWeights;

#define GUIDE_MAGIC "SLGUIDE1"

/* A guide's file, in which the numbers are little-endian. */
typedef struct {
    char magic[8];
    uint8_t side, unused[55]; /* It serves the boards of up to `side` rows and columns. */
    int8_t windows[WINDOW_SETS][WINDOW_CLASSES];
    uint8_t weights[sizeof(GuideWeights)];
    uint8_t padding[64 - (WINDOW_SETS * WINDOW_CLASSES + sizeof(GuideWeights)) % 64];
    int8_t rows[][UNITS]; /* as RowIndex numbers them */
} GuideFile;

/* It numbers the rows of a guide, one for each tile on each place. */
typedef struct {
    uint16_t of_tile[VIEWS][PLACES], of_place[VIEWS][PLACES];
} RowIndex;

void row_index_init(RowIndex *index, int side);

static inline int row_number(const RowIndex *index, int view, int tile, int place) {
    return index->of_tile[view][tile] + index->of_place[view][place];
}

static inline size_t guide_row_count(int side) {
    return (size_t)(side * side + 1) * side * side;
}

static inline size_t guide_file_size(int side) {
    return sizeof(GuideFile) + guide_row_count(side) * UNITS;
}

/* Whether these bytes have the form of a guide's file. */
bool guide_file_is_sound(const void *bytes, size_t size);

/* Copies a GuideWeights from a file's byte order to the machine's, or back. */
void guide_copy_weights(void *to, const void *from);

/* A guide that is ready for use. */
typedef struct {
    GuideWeights weights;
    const int8_t (*rows)[UNITS];
    RowIndex row_index;
    Geometry geometry;
    int8_t windows[WINDOW_SETS * WINDOW_VALUES];
} Guide;

/* Unpacking a guide takes milliseconds, so each is kept for the positions that follow. A zeroed store is empty, and any
 * number of threads may share one. */
typedef struct GuideStore {
    _Atomic(Guide *) by_side[GUIDE_MAX_SIDE + 1];
} GuideStore;

/* Gives the smallest of the library's own guides that serves this board, or the largest if none does. It gives NULL if
 * `max_memory` leaves no room for one. False when out of memory. */
bool guide_store_get(GuideStore *store, int rows, int columns, size_t max_memory, const Guide **guide);
void guide_store_release(GuideStore *store);

static inline bool guide_fits(const Puzzle *puzzle) {
    return puzzle->rows <= GUIDE_MAX_SIDE && puzzle->columns <= GUIDE_MAX_SIDE;
}

/* The file of the smallest guide that has at least this side, which is GUIDE_MAX_SIDE at most. */
const GuideFile *guide_file_for(int side);

#endif
